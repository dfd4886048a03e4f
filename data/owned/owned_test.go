package owned

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"sameshelf/data/table"
)

// Whatever the order of our writes and a user's, a file that the user wrote last is never changed, and a refusal changes nothing.
func TestOnlyOurOwnUnchangedFilesAreReplaced(t *testing.T) {
	names := []string{"a.csv", "b.html", "a.csv.pending", "sub/c.svg"}
	for seed := range uint64(8) {
		random, dir := rand.New(rand.NewPCG(seed, 1)), t.TempDir()
		want, theirs := map[string]string{}, map[string]bool{}
		for step := range 30 {
			name, text := names[random.IntN(len(names))], fmt.Sprint(step)
			path := filepath.Join(dir, name)
			switch random.IntN(5) {
			case 0:
				want[name], theirs[name] = text, true
				if err := table.Replace(path, table.Bytes([]byte(text))); err != nil {
					t.Fatal(err)
				}
			case 1:
				delete(want, name)
				delete(theirs, name)
				_ = os.Remove(path)
			default:
				gone := names[random.IntN(len(names))]
				files := Files{gone: nil}
				files[name] = table.Bytes([]byte(text))
				if err := Write(dir, files); (err != nil) != theirs[name] {
					t.Fatalf("seed %d: writing %s, which is the user's: %t, gave %v", seed, name, theirs[name], err)
				} else if err == nil && !theirs[gone] {
					delete(want, gone)
				}
				if !theirs[name] {
					want[name] = text
				}
			}
			got := map[string]string{}
			for _, name := range names {
				if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
					got[name] = string(data)
				}
			}
			if !maps.Equal(got, want) {
				t.Fatalf("seed %d, step %d: the folder has %v, want %v", seed, step, got, want)
			}
		}
	}
}
