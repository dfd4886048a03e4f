package job

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"sameshelf/collect/learn"
	"sameshelf/collect/route"
	"sameshelf/data/profile"
	"sameshelf/data/study"
	"sameshelf/data/table"
)

// learn fills in the languages that a study's profile lacks, or with afresh all
// of them, and saves the profile beside the study.
func (e *Env) learn(ctx context.Context, s *setting, store *route.Store, afresh bool) error {
	known := s.Study.Profile
	languages := slices.DeleteFunc(slices.Clone(s.Study.Languages), func(l study.Language) bool { return known[l.Code] != nil && !afresh })
	if len(languages) == 0 {
		return nil
	}
	e.Err.Printf("Learning the store in %s from %d of its products…", strings.Join(languages.Codes(), ", "), len(s.Catalog.Sample(learn.Samples)))
	result, err := learn.Store(ctx, store, s.Catalog, learn.Options{Languages: languages, Given: known})
	if err != nil || len(result.Profile) == 0 {
		return err
	}
	path := study.ProfileFile(s.path)
	before, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if afresh && before != nil { // it may have a person's corrections in it
		kept, err := keepAside(path)
		if err != nil {
			return err
		}
		e.Out.Printf("The earlier profile is now %s.", kept)
		before, known = nil, nil
	}
	// New languages are appended, so that the comments in the file stay.
	if before == nil {
		before = []byte(profile.Heading)
	}
	if err := table.Replace(path, table.Bytes(slices.Concat(before, []byte("\n"), result.Profile.YAML()))); err != nil {
		return err
	}
	maps.Copy(result.Profile, known)
	s.Study.Profile = result.Profile
	e.Out.Printf("What was learned is in %s; you can correct any line of it.", path)
	return nil
}

// keepAside renames a file to the first of path.1, path.2… that is free.
func keepAside(path string) (string, error) {
	for n := 1; ; n++ {
		kept := fmt.Sprintf("%s.%d", path, n)
		if _, err := os.Lstat(kept); err != nil {
			return kept, os.Rename(path, kept)
		}
	}
}
