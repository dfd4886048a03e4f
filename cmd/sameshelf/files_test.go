package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"sameshelf/data/table"
)

func savedEncoded(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	data, err := e.NewEncoder().String(text)
	must(t, err)
	return data
}

func savedSeparated(t *testing.T, rows [][]string, separator rune) string {
	t.Helper()
	var text strings.Builder
	w := csv.NewWriter(&text)
	w.Comma = separator
	must(t, w.WriteAll(rows))
	return text.String()
}

// savedWorkbook puts rows on a workbook's last sheet, with numbers as numbers,
// after a cover sheet and a hidden, outdated copy.
func savedWorkbook(t *testing.T, rows [][]string) string {
	t.Helper()
	book := excelize.NewFile()
	must(t, book.SetCellValue("Sheet1", "A1", "See the last sheet"))
	for i, content := range [][][]string{rows[:2], rows} {
		sheet := []string{"Old", "Data"}[i]
		_, err := book.NewSheet(sheet)
		must(t, err)
		for line, row := range content {
			cells := make([]any, len(row))
			for i, cell := range row {
				cells[i] = cell
				if number, err := strconv.ParseFloat(cell, 64); err == nil {
					cells[i] = number
				}
			}
			must(t, book.SetSheetRow(sheet, fmt.Sprint("B", line+3), &cells))
		}
	}
	must(t, book.SetSheetVisible("Old", false))
	data, err := book.WriteToBuffer()
	must(t, err)
	return data.String()
}

// savedForms returns a clean CSV fixture in the ways that people save one.
func savedForms(t *testing.T, fixture string) map[string]string {
	t.Helper()
	text := read(t, catalogFixture(fixture))
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	must(t, err)
	header, body, _ := strings.Cut(text, "\n")
	reversed := make([][]string, len(rows))
	for i, row := range rows {
		reversed[i] = slices.Clone(row)
		slices.Reverse(reversed[i])
	}
	return map[string]string{
		"Excel's UTF-8":   "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"Excel's Unicode": savedEncoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), savedSeparated(t, rows, '\t')),
		"old Mac":         strings.ReplaceAll(text, "\n", "\r"),
		"semicolons":      "sep=;\n" + savedSeparated(t, rows, ';'),
		"title and total": "Exported on Monday\n\n" + text + ",,\nTotal,,12\n",
		"header retyped":  strings.ToUpper(strings.ReplaceAll(header, "_", " ")) + "\n" + body,
		"column order":    savedSeparated(t, reversed, ','),
		"no-break spaces": strings.ReplaceAll(text, " ", "\u00a0"),
		"xlsx":            savedWorkbook(t, rows),
	}
}

func TestCatalogsAsPeopleSaveThem(t *testing.T) {
	for _, fixture := range []string{"native.csv", "shopify.csv", "bigcommerce.csv", "bigcommerce-legacy.csv", "woocommerce.csv"} {
		want := catalogVariants(t, catalogFixture(fixture))
		for form, content := range savedForms(t, fixture) {
			if diff := cmp.Diff(want, catalogVariants(t, catalogFile(t, "export", content))); diff != "" {
				t.Errorf("%s, %s (-clean +saved):\n%s", fixture, form, diff)
			}
		}
	}
}

// savedStudy copies the fixture study, and returns its folder.
func savedStudy(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(catalogFixture(""))))
	return dir
}

func savedImport(t *testing.T, code int, dir string, flags ...string) outcome {
	t.Helper()
	return sameshelf(t, code, append([]string{"import", filepath.Join(dir, "worksheet.csv"), "--study", filepath.Join(dir, "study.yaml"), "--out", filepath.Join(dir, "run")}, flags...)...)
}

// savedAs imports the fixture study with one file replaced, and returns a file of the run.
func savedAs(t *testing.T, name, content, result string) string {
	t.Helper()
	dir := savedStudy(t)
	write(t, filepath.Join(dir, name), content)
	if name == "cases.csv" {
		edit(t, filepath.Join(dir, "study.yaml"), "cases.yaml", name)
	}
	savedImport(t, 0, dir)
	return read(t, filepath.Join(dir, "run", result))
}

func TestWorksheetsAsPeopleSaveThem(t *testing.T) {
	clean := read(t, catalogFixture("worksheet.csv"))
	want, forms := savedAs(t, "worksheet.csv", clean, "sessions.parquet"), savedForms(t, "worksheet.csv")
	forms["retyped"] = strings.NewReplacer("12.5", `"12,5"`, "8.75", "8.75E+00", ",zh,tool,1", ",zh_CN,Tool,１", "1003;", "1003； ", "timeout", "Timeout", ",no,", ",否,").Replace(clean)
	for form, content := range forms {
		if savedAs(t, "worksheet.csv", content, "sessions.parquet") != want {
			t.Errorf("%s gives other sessions than the clean worksheet", form)
		}
	}
}

func TestCasesAsPeopleSaveThem(t *testing.T) {
	const result = "frozen/cases.json"
	clean := read(t, catalogFixture("cases.yaml"))
	want, sheets := savedAs(t, "cases.yaml", clean, result), savedForms(t, "cases.csv")
	sheets["remarks"] = strings.NewReplacer("draft\n", "draft,Remarks\n", ",no\n", ",no,checked\n", "|", "｜").Replace(read(t, catalogFixture("cases.csv")))
	for name, forms := range map[string]map[string]string{"cases.csv": sheets, "cases.yaml": {
		"Notepad":         savedEncoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), strings.ReplaceAll(clean, "\n", "\r\n")),
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
	}} {
		for form, content := range forms {
			if diff := cmp.Diff(want, savedAs(t, name, content, result)); diff != "" {
				t.Errorf("%s, %s (-clean +saved):\n%s", name, form, diff)
			}
		}
	}
}

func TestEncodingSettingLeavesUTF8Alone(t *testing.T) {
	words := catalogFile(t, "zh.csv", "sku,name@zh\nA,咖啡杯\n")
	for name, e := range map[string]encoding.Encoding{"gb18030": simplifiedchinese.GB18030, "big5": traditionalchinese.Big5} {
		export := catalogFile(t, "export.csv", savedEncoded(t, e, "sku,name,color,price\nA,Mug,黑色,５\n"))
		says(t, sameshelf(t, 2, "catalog", export).stderr, "export.csv:2: this is not UTF-8", name)
		catalogShows(t, []string{export, words, "--encoding", name}, "color name@zh price", "黑色 咖啡杯 5.00")
	}
	says(t, sameshelf(t, 2, "catalog", catalogFile(t, "x.csv", "sku,name,price\nA,caf\xe9,1\n"), "--encoding", "big5").stderr, ":2: this is not big5")
}

func TestSlipsInStudyFilesAreNamed(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := range 12 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9)+"x")
	}
	for _, c := range [][4]string{
		{"study.yaml", "locale: zh", "locle: zh", `study.yaml:6: unknown key "locle"; the nearest known key is "locale"`},
		{"study.yaml", "  allow_fallback", "allow_fallback", `study.yaml:15: unknown key "allow_fallback" here; it belongs under gate`},
		{"study.yaml", "  coverage", "coverage", "check the indentation"},
		{"study.yaml", "  coverage", "\tcoverage", "spaces, not tabs"},
		{"study.yaml", "repeats: ", "repeats：", `study.yaml:8: non-map value is specified; a key ends with ": "`},
		{"study.yaml", "90.5", "2m", `study.yaml:10: seconds: "2m" is not a plain number`},
		{"study.yaml", "0.85", "85", "study.yaml:13: gate.coverage must be a share"},
		{"study.yaml", "[tool]", "tool", "study.yaml:7: a list belongs here"},
		{"study.yaml", "repeats: 1", "repeats: 2000000000", "limit of 5000000 planned sessions"},
		{"study.yaml", "repeats: 1", bomb, "aliases expand past the limit"},
		{"study.yaml", "[tool]", strings.Repeat("[", 100), "study.yaml:7: nested deeper than the limit"},
		{"study.yaml", "Kitchen", strings.Repeat("x", 300<<10), "limit of 256 KB"},
		{"cases.yaml", "budget", "[" + strings.Repeat(",", 1_000_001), "put many cases in a CSV sheet"},
		{"cases.yaml", "1300.5", "1,300", "a comma ends the value"},
		{"cases.yaml", "{max: 1300.5}", "<= 1300", `cases.yaml:1: need "kettle" requires price to be exactly "<= 1300"`},
		{"cases.yaml", "green, red", "green，red", `exactly "green，red", which no variant has`},
		{"cases.yaml", "color: black", "color: black\n    colour: red", "requires color twice"},
		{"cases.csv", "none,no", "none,maybe", `cases.csv:3: draft is "maybe"`},
		{"worksheet.csv", "status", "staus", `the column "staus" is not one of the worksheet's, and looks like its "status"`},
		{"worksheet.csv", "1003;K1-B", "4.07E+13", "worksheet.csv:3: shortlist is 4.07E+13"},
		{"worksheet.csv", "12.5", "-3", `worksheet.csv:2: seconds is "-3"`},
		{"worksheet.csv", "green,zh", "green,en", "is on line 4 too"},
	} {
		dir := savedStudy(t)
		edit(t, filepath.Join(dir, c[0]), c[1], c[2])
		if c[0] == "cases.csv" {
			edit(t, filepath.Join(dir, "study.yaml"), "cases.yaml", c[0])
		}
		says(t, savedImport(t, 2, dir).stderr, c[3])
	}
}

func TestWorksheetWithNoRowsIsRefused(t *testing.T) {
	dir := savedStudy(t)
	write(t, filepath.Join(dir, "worksheet.csv"), "need,language,route,repeat,shortlist\n")
	says(t, savedImport(t, 2, dir).stderr, "has no session in it")
}

func TestUnnumberedLogDoesNotCountInvalidatedRowsAsRepeats(t *testing.T) {
	log := catalogFile(t, "log.csv", "need,status,found\na,invalidated,no\na,completed,yes\na,completed,no\n")
	says(t, sameshelf(t, 0, "import", log, "--out", filepath.Join(t.TempDir(), "run")).stdout, "3 rows, for a plan of 2 sessions")
}

func TestOversizedFileIsRefusedUnread(t *testing.T) {
	path := catalogFile(t, "huge.csv", "")
	must(t, os.Truncate(path, table.MaxBytes+1))
	says(t, sameshelf(t, 2, "catalog", path).stderr, "limit of 256 MB")
}
