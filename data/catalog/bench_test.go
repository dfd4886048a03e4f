package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sameshelf/data/match"
)

// large writes a native catalog of 100,000 variants.
func large(b *testing.B) []Source {
	b.Helper()
	var text strings.Builder
	text.WriteString("variant_id,product_id,sku,url,name,name@zh,price,currency,in_stock,category,color,color@zh,watts\n")
	for i := range 100_000 {
		fmt.Fprintf(&text, "L%[1]d,P%[2]d,SKU%[1]d,/item/P%[2]d?variant=L%[1]d,Lamp %[2]d,台灯%[2]d,%[3]d.50,USD,true,kind %[6]d,c%[4]d,色%[4]d,%[5]d\n",
			i, i/4, 10+i%9000, i%4, i%40, i/4%200)
	}
	path := filepath.Join(b.TempDir(), "large.csv")
	if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
		b.Fatal(err)
	}
	return []Source{{File: path}}
}

func BenchmarkLoad(b *testing.B) {
	sources := large(b)
	for b.Loop() {
		if _, _, err := Load(sources, Market{}, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkQualifying(b *testing.B) {
	c, _, err := Load(large(b), Market{}, nil)
	if err != nil {
		b.Fatal(err)
	}
	requires := match.Requirements{Category: {AnyOf: []string{"kind 7"}}, "color": {AnyOf: []string{"c1"}}, Name: {Contains: "lamp"}, Price: {Max: "800"}}
	c.Qualifying(requires) // builds the index
	for b.Loop() {
		if c.Qualifying(requires) == nil {
			b.Fatal("nothing qualifies")
		}
	}
}
