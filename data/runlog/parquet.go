package runlog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"
	"golang.org/x/sync/errgroup"
)

const (
	batchRows = 4096    // rows encoded or decoded at a time
	visitRows = 256     // rows made at a time: few enough to stay in the processor's cache
	groupRows = 1 << 16 // rows in a row group, the unit of parallel reading
)

// writeParquet streams rows into one file. Each batch is encoded while the next is gathered.
func writeParquet[R any](w io.Writer, cs columns[R], clean func(string) string, each func(func(*R) error) error) error {
	// zstd, because Arrow 17 cannot read back LZ4_RAW.
	properties := parquet.NewWriterProperties(parquet.WithCompression(compress.Codecs.Zstd), parquet.WithMaxRowGroupLength(groupRows))
	out, err := pqarrow.NewFileWriter(cs.schema(), struct{ io.Writer }{w}, properties, pqarrow.DefaultWriterProps())
	if err != nil {
		return err
	}
	encoder, failed := errgroup.WithContext(context.Background())
	encoder.SetLimit(1)
	var rows, full []R
	flush := func() error {
		batch := rows
		encoder.Go(func() error {
			if err := context.Cause(failed); err != nil { // Arrow has closed the file
				return err
			}
			return out.WriteBuffered(cs.batch(batch, clean))
		})
		rows, full = full[:0], batch // the batch before is done with by now
		return context.Cause(failed)
	}
	err = each(func(row *R) error {
		rows = append(rows, *row)
		if len(rows) == batchRows {
			return flush()
		}
		return nil
	})
	if err == nil && len(rows) > 0 {
		err = flush()
	}
	return errors.Join(cmp.Or(err, encoder.Wait()), out.Close())
}

// readParquet visits the rows of a file, reading only the named columns (nil
// means all). With parallel, several goroutines share out the row groups, and
// visitor is called once by each to make its visit function.
func readParquet[R any](path string, cs columns[R], only []string, parallel bool, visitor func() func(*R) error) error {
	f, err := file.OpenParquetFile(path, false)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	defer f.Close()
	readers := 1
	if parallel {
		readers = min(runtime.GOMAXPROCS(0), f.NumRowGroups())
	}
	var work errgroup.Group
	var taken atomic.Int64
	for range readers {
		work.Go(func() (err error) {
			defer func() {
				if p := recover(); p != nil { // Arrow panics on some damaged pages
					err = fmt.Errorf("%s is damaged: %v", path, p)
				}
			}()
			visit, buffer := visitor(), make([]R, visitRows)
			for group := int(taken.Add(1)) - 1; group < f.NumRowGroups(); group = int(taken.Add(1)) - 1 {
				if err := readGroup(path, f.RowGroup(group), cs, only, buffer, visit); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return work.Wait()
}

// readGroup visits the rows of one row group, making a buffer of them at a time.
func readGroup[R any](path string, group *file.RowGroupReader, cs columns[R], only []string, buffer []R, visit func(*R) error) error {
	sources, err := sourcesOf(group, only)
	if err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	for left := int(group.NumRows()); left > 0; left -= len(buffer) {
		rows := buffer[:min(left, len(buffer))]
		if err := cs.fill(rows, sources); err != nil {
			return fmt.Errorf("%s is damaged: %w", path, err)
		}
		for i := range rows {
			if err := visit(&rows[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// sourcesOf opens the columns of a row group that were asked for, less any
// that its statistics show to be all null.
func sourcesOf(group *file.RowGroupReader, only []string) (map[string]source, error) {
	sources, meta := map[string]source{}, group.MetaData()
	for i := range meta.NumColumns() {
		name, _, nested := strings.Cut(meta.Schema.Column(i).Path(), ".")
		if only != nil && !slices.Contains(only, name) {
			continue
		}
		if chunk, err := meta.ColumnChunk(i); err == nil && !nested {
			if stats, err := chunk.Statistics(); err == nil && stats != nil && stats.HasNullCount() && stats.NullCount() == meta.NumRows() {
				continue
			}
		}
		chunk, err := group.Column(i)
		if err != nil {
			return nil, err
		}
		sources[name] = parquetSource(chunk)
	}
	return sources, nil
}
