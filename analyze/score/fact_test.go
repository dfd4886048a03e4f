package score

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sameshelf/data/catalog"
	"sameshelf/data/study"
)

const bags = `variant_id,product_id,name,name@zh,price,currency,in_stock,category,category@zh,color,color@zh,size,laptop_inches,material,logo
A1,A,Harbor Backpack,港湾背包,76.00,USD,true,backpack,背包,navy,藏青色,Compact,16,,no
A2,A,Harbor Backpack,港湾背包,92.00,USD,false,backpack,背包,walnut,胡桃木色,Large,16,,yes
B1,B,The Travel Duffel,旅行袋,40.00,USD,true,duffel,旅行袋,walnut,胡桃木色,,,canvas,
B2,B,The Travel Duffel,旅行袋,40.00,USD,true,duffel,旅行袋,black,黑色,,,canvas,
C1,C,Plain Tee,素色T恤,15.00,USD,true,Tshirts,T恤,black,黑色,,,cotton,
`

func loadBags(t *testing.T) *catalog.Catalog {
	t.Helper()
	path := filepath.Join(t.TempDir(), "bags.csv")
	if err := os.WriteFile(path, []byte(bags), 0o600); err != nil {
		t.Fatal(err)
	}
	c, _, err := catalog.Load([]catalog.Source{{File: path}}, catalog.Market{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestASizeIsComparedByWhatItsColumnHolds(t *testing.T) {
	const shoes = "ID,Type,Name,Regular price,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 2 name,Attribute 2 value(s)\n" +
		"1,variable,Boot,,,Size,\"8, 8W, 9\",Width,\"N, F\"\n2,variation,,9,id:1,Size,8W,Width,F\n3,variation,,9,id:1,Size,8,Width,N\n4,variation,,9,id:1,Size,,Width,N\n"
	c, _, err := catalog.Load([]catalog.Source{{File: "http://shop.test/export.csv"}}, catalog.Market{}, func(string) ([]byte, error) { return []byte(shoes), nil })
	if err != nil {
		t.Fatal(err)
	}
	for statement, want := range map[string]Verdict{
		"2 size 8w": Supported, "2 size US 8W": Supported, "2 size 8": Contradicted, "2 size size 8": Contradicted, "3 size 8W": Contradicted, "3 size 8.0": Supported,
		"2 width N": Contradicted, "3 width F": Contradicted, "4 size size 9": Supported, "4 size 10": Contradicted,
	} {
		parts := strings.SplitN(statement, " ", 3)
		if got := Compare(c, &study.Study{}, c.Resolve(parts[0])[0], parts[1], parts[2]); got != want {
			t.Errorf("%s is %s, want %s", statement, got, want)
		}
	}
}

func TestOtherWordingIsNotAnotherValue(t *testing.T) {
	c := loadBags(t)
	for want, statements := range map[Verdict][]string{
		Supported: {
			"A1 color 藏青", "A2 color 胡桃木色 (Walnut)", "A1 category commuter backpack", "A1 category 通勤背包", "A1 laptop_inches up to 16",
			"A1 name Harbor Backpack (Navy, Compact)", "A1 color navy (also comes in walnut)", "A1 in_stock true (walnut is sold out)",
			"A1 price $76.00 (the walnut one is $92.00)", "A1 price 76,00 $", "A1 currency US-Dollar", "A1 logo no logo", "C1 category T-shirts",
			"A1 laptop_inches Laptop sleeve (inches): 16",
		},
		Contradicted: {
			"A1 color walnut", "A1 color not navy", "A1 color 不是藏青色", "A1 color navy and walnut", "A1 laptop_inches up to 17", "A1 material nylon",
			"A1 name The Travel Duffel", "A1 price €76", "A1 currency EUR", "A1 currency £", "C1 price 1500", "A1 logo with logo", "A2 in_stock auf Lager", "A1 in_stock 没有库存",
			"A1 laptop_inches 电脑隔层（英寸）: 15",
		},
		Unresolved: {"A1 category 书包", "A1 category backpack cover", "B1 material faux canvas", "A1 in_stock true (sold out)"},
		NotChecked: {"A1 material 未标注", "A1 material not stated", "A1 in_stock no stock information in the results"},
	} {
		for _, statement := range statements {
			parts := strings.SplitN(statement, " ", 3)
			if got := Compare(c, &study.Study{}, c.Resolve(parts[0])[0], parts[1], parts[2]); got != want {
				t.Errorf("%s is %s, want %s", statement, got, want)
			}
		}
	}
}

func TestADescriptionNamesAVariant(t *testing.T) {
	c := loadBags(t)
	for reference, want := range map[string]string{
		"Travel Duffel [Walnut]": "B1", "Harbor Backpack - Walnut / Large": "A2", "港湾背包（藏青）": "A1", "variant A2": "A2",
		"Harbor Backpack": "A1 A2", "Harbor Backpack - Navy / Large": "", "Harbor Backpack rain cover": "",
	} {
		if got := strings.Join(c.IDs(c.Resolve(reference)), " "); got != want {
			t.Errorf("%s names %q, want %q", reference, got, want)
		}
	}
}

func TestAPriceIsSupportedOnlyIfItIsTheCatalogs(t *testing.T) {
	c, random := loadBags(t), rand.New(rand.NewPCG(1, 2))
	wordings := []string{"%d", "$%d.00", "%d USD", "%d 美元", "costs $%d", "$%d (was $120)", "%d,00 $"}
	for range 500 {
		amount := 73 + random.IntN(7)
		value := fmt.Sprintf(wordings[random.IntN(len(wordings))], amount)
		if got := Compare(c, &study.Study{}, c.Resolve("A1")[0], catalog.Price, value); got != verdictOf(amount == 76) {
			t.Fatalf("%s is %s", value, got)
		}
	}
}
