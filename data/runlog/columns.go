package runlog

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// A column moves one field of R to and from Arrow. clean is applied to every
// piece of text on its way out.
type column[R any] struct {
	arrow.Field

	write func(b array.Builder, row *R, clean func(string) string)
	read  func(a arrow.Array, rows []R) error
}

type columns[R any] []column[R]

// define makes a column from how one value is appended and read. A null
// leaves the field at its zero value.
func define[R, F any, B array.Builder, A arrow.Array](name string, kind arrow.DataType, field func(*R) *F,
	write func(B, F, func(string) string), read func(A) func(int, *F) error,
) column[R] {
	return column[R]{
		Field: arrow.Field{Name: name, Type: kind, Nullable: true},
		write: func(b array.Builder, row *R, clean func(string) string) {
			typed, _ := b.(B)
			write(typed, *field(row), clean)
		},
		read: func(a arrow.Array, rows []R) error {
			typed, ok := a.(A)
			if !ok {
				return fmt.Errorf("column %s is %s, not %s", name, a.DataType(), kind)
			} else if a.NullN() == a.Len() {
				return nil
			}
			get, full := read(typed), a.NullN() == 0
			for i := range rows {
				if full || a.IsValid(i) {
					if err := get(i, field(&rows[i])); err != nil {
						return fmt.Errorf("column %s: %w", name, err)
					}
				}
			}
			return nil
		},
	}
}

type (
	appender[V any] interface {
		array.Builder
		Append(value V)
	}
	valuer[V any] interface {
		arrow.Array
		Value(i int) V
	}
)

// plain defines a column that is never null; convert relates its two types.
func plain[R, F, V any](name string, kind arrow.DataType, field func(*R) *F, out func(F) V, in func(V) F) column[R] {
	return define(name, kind, field,
		func(b appender[V], f F, _ func(string) string) { b.Append(out(f)) },
		func(a valuer[V]) func(int, *F) error {
			return func(i int, f *F) error { *f = in(a.Value(i)); return nil }
		})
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
		func(a valuer[V]) func(int, **F) error {
			values := make([]F, a.Len())
			return func(i int, f **F) error { values[i] = in(a.Value(i)); *f = &values[i]; return nil }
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
		func(a *array.Timestamp) func(int, *time.Time) error {
			return func(i int, t *time.Time) error { *t = time.UnixMilli(int64(a.Value(i))).UTC(); return nil }
		})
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
		func(a *array.String) func(int, *string) error {
			return func(i int, s *string) error { *s = a.Value(i); return nil }
		})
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
		func(a *array.List) func(int, *[]string) error {
			values := make([]string, a.ListValues().Len())
			for i := range values {
				values[i] = a.ListValues().ValueStr(i)
			}
			return func(i int, items *[]string) error {
				from, to := a.ValueOffsets(i)
				*items = values[from:to:to]
				return nil
			}
		})
}

// encoded holds a slice of structs as JSON text, and is null for an empty one.
func encoded[R, E any](name string, field func(*R) *[]E) column[R] {
	return define(name, arrow.BinaryTypes.String, field,
		func(b *array.StringBuilder, items []E, clean func(string) string) {
			if len(items) == 0 {
				b.AppendNull()
			} else {
				b.Append(string(cleanJSON(items, clean, "")))
			}
		},
		func(a *array.String) func(int, *[]E) error {
			return func(i int, items *[]E) error { return json.Unmarshal([]byte(a.Value(i)), items) }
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

// rows turns Arrow into rows, reusing a buffer. A column that the batch lacks
// reads as null, so a later release can add columns and still open older runs.
func (cs columns[R]) rows(batch arrow.Record, buffer []R) ([]R, error) {
	rows := slices.Grow(buffer[:0], int(batch.NumRows()))[:batch.NumRows()]
	clear(rows)
	for _, c := range cs {
		for _, i := range batch.Schema().FieldIndices(c.Name) {
			if err := c.read(batch.Column(i), rows); err != nil {
				return nil, err
			}
		}
	}
	return rows, nil
}
