package runlog

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
)

// A column writes one field of R to Arrow, and reads it from a vector. clean is
// applied to every piece of text on its way out.
type column[R any] struct {
	arrow.Field

	write func(b array.Builder, row *R, clean func(string) string)
	read  func(v vector, rows []R) error
}

type columns[R any] []column[R]

// define makes a column from how one value is appended, and how a field is set
// from its row's span of a vector's values. A null leaves the field at its zero value.
func define[R, F, V any, B array.Builder](name string, kind arrow.DataType, field func(*R) *F,
	write func(B, F, func(string) string), read func(values []V) func(from, to int, f *F) error,
) column[R] {
	return column[R]{
		Field: arrow.Field{Name: name, Type: kind, Nullable: true},
		write: func(b array.Builder, row *R, clean func(string) string) {
			typed, _ := b.(B)
			write(typed, *field(row), clean)
		},
		read: func(v vector, rows []R) error {
			values, ok := v.values.([]V)
			if !ok {
				return fmt.Errorf("it is not %s", kind)
			}
			set, from := read(values), 0
			for i, size := range v.sizes {
				if size != null {
					if err := set(from, from+size, field(&rows[i])); err != nil {
						return err
					}
					from += size
				}
			}
			return nil
		},
	}
}

type appender[V any] interface {
	array.Builder
	Append(value V)
}

// each reads a column that has one value to a row.
func each[V, F any](in func(V) F) func([]V) func(int, int, *F) error {
	return func(values []V) func(int, int, *F) error {
		return func(i, _ int, f *F) error { *f = in(values[i]); return nil }
	}
}

// convert copies a vector's values, for the rows to keep.
func convert[V, F any](values []V, in func(V) F) []F {
	kept := make([]F, len(values))
	for i, v := range values {
		kept[i] = in(v)
	}
	return kept
}

// plain defines a column that is never null; out and in relate its two types.
func plain[R, F, V any](name string, kind arrow.DataType, field func(*R) *F, out func(F) V, in func(V) F) column[R] {
	return define(name, kind, field, func(b appender[V], f F, _ func(string) string) { b.Append(out(f)) }, each(in))
}

// maybe defines a column that is null for a nil pointer.
func maybe[R, F, V any](name string, kind arrow.DataType, field func(*R) **F, out func(F) V, in func(V) F) column[R] {
	return define(name, kind, field,
		func(b appender[V], f *F, _ func(string) string) {
			if f == nil {
				b.AppendNull()
			} else {
				b.Append(out(*f))
			}
		},
		func(values []V) func(int, int, **F) error {
			kept := convert(values, in)
			return func(i, _ int, f **F) error { *f = &kept[i]; return nil }
		})
}

func same[V any](v V) V     { return v }
func toInt32(n int) int32   { return int32(n) }
func fromInt32(n int32) int { return int(n) }

func count[R any](name string, field func(*R) *int) column[R] {
	return plain(name, arrow.PrimitiveTypes.Int32, field, toInt32, fromInt32)
}

func maybeCount[R any](name string, field func(*R) **int) column[R] {
	return maybe(name, arrow.PrimitiveTypes.Int32, field, toInt32, fromInt32)
}

func number[R any](name string, field func(*R) *float64) column[R] {
	return plain(name, arrow.PrimitiveTypes.Float64, field, same[float64], same[float64])
}

func maybeNumber[R any](name string, field func(*R) **float64) column[R] {
	return maybe(name, arrow.PrimitiveTypes.Float64, field, same[float64], same[float64])
}

func flag[R any](name string, field func(*R) *bool) column[R] {
	return plain(name, arrow.FixedWidthTypes.Boolean, field, same[bool], same[bool])
}

func maybeFlag[R any](name string, field func(*R) **bool) column[R] {
	return maybe(name, arrow.FixedWidthTypes.Boolean, field, same[bool], same[bool])
}

func instant[R any](name string, field func(*R) *time.Time) column[R] {
	return define(name, arrow.FixedWidthTypes.Timestamp_ms, field,
		func(b *array.TimestampBuilder, t time.Time, _ func(string) string) {
			b.AppendValues([]arrow.Timestamp{arrow.Timestamp(t.UnixMilli())}, []bool{!t.IsZero()})
		},
		each(func(millis int64) time.Time { return time.UnixMilli(millis).UTC() }))
}

// text is null for an empty string.
func text[R any](name string, field func(*R) *string) column[R] {
	return define(name, arrow.BinaryTypes.String, field,
		func(b *array.StringBuilder, s string, clean func(string) string) {
			switch {
			case s == "":
				b.AppendNull()
			case name == "need" || name == "language" || name == "route" || name == "status" || name == "catalog_hash":
				b.Append(s) // ours, and a changed key would leave the plan
			default:
				b.Append(clean(s))
			}
		},
		each(parquet.ByteArray.String))
}

// list is null for a nil slice, which an empty one is not.
func list[R any](name string, field func(*R) *[]string) column[R] {
	return define(name, arrow.ListOf(arrow.BinaryTypes.String), field,
		func(b *array.ListBuilder, items []string, clean func(string) string) {
			b.Append(items != nil)
			values, _ := b.ValueBuilder().(*array.StringBuilder)
			for _, item := range items {
				values.Append(clean(item))
			}
		},
		func(values []parquet.ByteArray) func(int, int, *[]string) error {
			kept := convert(values, parquet.ByteArray.String)
			return func(from, to int, items *[]string) error { *items = kept[from:to:to]; return nil }
		})
}

// encoded holds a slice of structs as JSON text, and is null for a nil one.
func encoded[R, E any](name string, field func(*R) *[]E) column[R] {
	return define(name, arrow.BinaryTypes.String, field,
		func(b *array.StringBuilder, items []E, clean func(string) string) {
			if items == nil {
				b.AppendNull()
			} else {
				b.Append(string(cleanJSON(items, clean, "")))
			}
		},
		func(values []parquet.ByteArray) func(int, int, *[]E) error {
			return func(i, _ int, items *[]E) error { return json.Unmarshal(values[i], items) }
		})
}

func (cs columns[R]) schema() *arrow.Schema {
	fields := make([]arrow.Field, len(cs))
	for i, c := range cs {
		fields[i] = c.Field
	}
	return arrow.NewSchema(fields, nil)
}

// batch turns rows into Arrow.
func (cs columns[R]) batch(rows []R, clean func(string) string) arrow.Record {
	b := array.NewRecordBuilder(memory.DefaultAllocator, cs.schema())
	for i, c := range cs {
		for r := range rows {
			c.write(b.Field(i), &rows[r], clean)
		}
	}
	return b.NewRecord()
}

// fill overwrites rows with the next ones of some sources, by column name. A
// column with no source reads as null, so a later release can add columns and
// still open older runs.
func (cs columns[R]) fill(rows []R, sources map[string]source) error {
	clear(rows)
	for _, c := range cs {
		next, ok := sources[c.Name]
		if !ok {
			continue
		}
		v, err := next(len(rows))
		if err == nil {
			err = c.read(v, rows)
		}
		if err != nil {
			return fmt.Errorf("column %s: %w", c.Name, err)
		}
	}
	return nil
}
