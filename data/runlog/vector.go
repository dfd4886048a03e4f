package runlog

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"
)

// A vector is some rows of one column, from Parquet or from the journal.
type vector struct {
	sizes  []int // of each row: null, or how many of the values are its own
	values any   // a slice of one of Parquet's physical types
}

const null = -1

// A source gives the next rows of a column. They are valid until it is called
// again, except for the bytes of their text, which are never reused.
type source func(rows int) (vector, error)

// arrowSource gives a whole array at once.
func arrowSource(a arrow.Array) source {
	leaf, span := a, func(i int) (int64, int64) { return int64(i), int64(i) + 1 }
	if list, ok := a.(*array.List); ok {
		leaf, span = list.ListValues(), list.ValueOffsets
	}
	return func(int) (vector, error) {
		switch leaf := leaf.(type) {
		case *array.Boolean:
			return gather(a, span, leaf.Value), nil
		case *array.Int32:
			return gather(a, span, leaf.Value), nil
		case *array.Float64:
			return gather(a, span, leaf.Value), nil
		case *array.Timestamp:
			return gather(a, span, func(i int) int64 { return int64(leaf.Value(i)) }), nil
		case *array.String:
			return gather(a, span, func(i int) parquet.ByteArray { return []byte(leaf.Value(i)) }), nil
		}
		return vector{}, fmt.Errorf("it is %s", a.DataType())
	}
}

func gather[V any](a arrow.Array, span func(row int) (from, to int64), value func(int) V) vector {
	sizes, values := slices.Repeat([]int{null}, a.Len()), []V{}
	for row := range sizes {
		if from, to := span(row); a.IsValid(row) {
			for sizes[row] = int(to - from); from < to; from++ {
				values = append(values, value(int(from)))
			}
		}
	}
	return vector{sizes, values}
}

// parquetSource reads one column of a row group. It goes round Arrow's arrays,
// which would copy every dictionary word once for each row that has it.
func parquetSource(chunk file.ColumnChunkReader) source {
	switch chunk := chunk.(type) {
	case *file.BooleanColumnChunkReader:
		return decode(chunk, chunk.ReadBatch)
	case *file.Int32ColumnChunkReader:
		return decode(chunk, chunk.ReadBatch)
	case *file.Int64ColumnChunkReader:
		return decode(chunk, chunk.ReadBatch)
	case *file.Float64ColumnChunkReader:
		return decode(chunk, chunk.ReadBatch)
	case *file.ByteArrayColumnChunkReader:
		return decode(chunk, chunk.ReadBatch)
	}
	return func(int) (vector, error) { return vector{}, fmt.Errorf("it is %s", chunk.Type()) }
}

// decode turns Parquet's levels into rows. A repetition level of 0 starts a
// row. The highest definition level marks a value, 0 a null, and any between
// them an empty list.
func decode[V any](chunk file.ColumnChunkReader, read func(int64, []V, []int16, []int16) (int64, int, error)) source {
	defined := chunk.Descriptor().MaxDefinitionLevel()
	ahead := int(chunk.Descriptor().MaxRepetitionLevel()) // a list is whole only once the next has begun
	var definitions, repetitions [batchRows]int16
	var sizes []int
	var values []V
	var row, value int // the first of each that has not been given
	return func(rows int) (vector, error) {
		for len(sizes)-row < rows+ahead && chunk.HasNext() {
			sizes, values = slices.Delete(sizes, 0, row), slices.Grow(append(values[:0], values[value:]...), batchRows)
			levels, n, err := read(batchRows, values[len(values):cap(values)], definitions[:], repetitions[:])
			if err != nil || levels == 0 {
				return vector{}, cmp.Or(err, io.ErrUnexpectedEOF)
			}
			row, value, values = 0, 0, values[:len(values)+n]
			for i, level := range definitions[:levels] {
				if repetitions[i] == 0 {
					sizes = append(sizes, 0)
				}
				switch level {
				case defined:
					sizes[len(sizes)-1]++
				case 0:
					sizes[len(sizes)-1] = null
				}
			}
		}
		if len(sizes)-row < rows || chunk.Err() != nil {
			return vector{}, cmp.Or(chunk.Err(), io.ErrUnexpectedEOF)
		}
		given, first := sizes[row:row+rows], value
		for _, size := range given {
			value += max(size, 0)
		}
		row += rows
		return vector{given, values[first:value]}, nil
	}
}
