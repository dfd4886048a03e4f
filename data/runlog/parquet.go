package runlog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"
	"golang.org/x/sync/errgroup"
)

const (
	batchRows = 4096    // rows held in memory at a time
	groupRows = 1 << 16 // rows in a row group, the unit of parallel reading
)

// writeParquet streams rows into one file.
func writeParquet[R any](w io.Writer, cs columns[R], clean func(string) string, each func(func(*R) error) error) error {
	// zstd, because Arrow 17 cannot read back LZ4_RAW.
	properties := parquet.NewWriterProperties(parquet.WithCompression(compress.Codecs.Zstd), parquet.WithMaxRowGroupLength(groupRows))
	out, err := pqarrow.NewFileWriter(cs.schema(), struct{ io.Writer }{w}, properties, pqarrow.DefaultWriterProps())
	if err != nil {
		return err
	}
	rows := make([]R, 0, batchRows)
	flush := func() error {
		batch := cs.batch(rows, clean)
		rows = rows[:0]
		return out.WriteBuffered(batch)
	}
	err = each(func(row *R) error {
		if rows = append(rows, *row); len(rows) == batchRows {
			return flush()
		}
		return nil
	})
	if err == nil && len(rows) > 0 {
		err = flush()
	}
	return errors.Join(err, out.Close())
}

// readParquet visits the rows of a file, reading only the named columns (nil
// means all). With parallel, row groups are read at once, and visitor is
// called once for each to make its visit function.
func readParquet[R any](path string, cs columns[R], only []string, parallel bool, visitor func() func(*R) error) error {
	f, err := file.OpenParquetFile(path, false)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	defer f.Close()
	reader, err := pqarrow.NewFileReader(f, pqarrow.ArrowReadProperties{BatchSize: batchRows}, memory.DefaultAllocator)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	var work errgroup.Group
	work.SetLimit(1)
	if parallel {
		work.SetLimit(runtime.GOMAXPROCS(0))
	}
	for group := range f.NumRowGroups() {
		work.Go(func() (err error) {
			defer func() {
				if p := recover(); p != nil { // Arrow panics on some damaged pages
					err = fmt.Errorf("%s is damaged: %v", path, p)
				}
			}()
			batches, err := reader.GetRecordReader(context.Background(), leaves(f, group, only), []int{group})
			if err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			visit := visitor()
			var rows []R
			for batches.Next() {
				if rows, err = cs.rows(batches.Record(), rows); err != nil {
					return fmt.Errorf("%s: %w", path, err)
				}
				for i := range rows {
					if err := visit(&rows[i]); err != nil {
						return err
					}
				}
			}
			if err := batches.Err(); err != nil && !errors.Is(err, io.EOF) {
				return fmt.Errorf("%s: %w", path, err)
			}
			return nil
		})
	}
	return work.Wait()
}

// leaves picks the columns to decode in a row group: those asked for, less
// any that its statistics show to be all null.
func leaves(f *file.Reader, group int, only []string) []int {
	var picked []int
	meta := f.MetaData().RowGroup(group)
	for i := range meta.NumColumns() {
		name, _, nested := strings.Cut(f.MetaData().Schema.Column(i).Path(), ".")
		if only != nil && !slices.Contains(only, name) {
			continue
		}
		if chunk, err := meta.ColumnChunk(i); err == nil && !nested {
			if stats, err := chunk.Statistics(); err == nil && stats != nil && stats.HasNullCount() && stats.NullCount() == meta.NumRows() {
				continue
			}
		}
		picked = append(picked, i)
	}
	return picked
}
