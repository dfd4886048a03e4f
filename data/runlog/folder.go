package runlog

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"sameshelf/data/study"
	"sameshelf/data/table"
)

// A Folder is a run folder held for writing. One process holds it at a time.
// Its methods are safe for concurrent use.
type Folder struct {
	// Run is nil until the folder has one.
	*Run

	dir     string
	secrets *Redactor
	lock    *flock.Flock
	writing sync.Mutex
	journal *os.File
	broken  error // after a failed write, nothing more is appended
}

// Hold takes a folder that is new, empty or a run, and sweeps what a killed
// process left in it. The caller must Close it.
func Hold(dir string, secrets *Redactor) (*Folder, error) {
	entries, _ := os.ReadDir(dir)
	if _, err := os.Stat(filepath.Join(dir, tracesDir)); err == nil && !Exists(dir) && HasOnlyItsOwn(dir) {
		return nil, fmt.Errorf("%s has sessions but has lost its %s; restore that file, or name a new folder", dir, manifestFile)
	} else if Exists(dir) { // nothing is touched until it is known to be ours
		if _, err := Open(dir); err != nil {
			return nil, err
		}
	} else if len(entries) > 0 && !HasOnlyItsOwn(dir) {
		return nil, fmt.Errorf("%s holds files that are not a run; name a new folder", dir)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, secrets: secrets, lock: flock.New(filepath.Join(dir, lockFile))}
	if ok, err := f.lock.TryLock(); err != nil {
		return nil, err
	} else if !ok {
		return nil, fmt.Errorf("%s is in use by another sameshelf; wait for it, or name another folder", dir)
	}
	_ = os.RemoveAll(f.Scratch()) // a killed collector's browser may still be writing there; Close sweeps again
	var err error
	for _, e := range entries {
		if strings.HasSuffix(e.Name(), table.Pending) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, e.Name())))
		}
	}
	if err == nil && Exists(dir) {
		f.Run, err = Open(dir)
	}
	if err != nil {
		return nil, errors.Join(err, f.lock.Close())
	}
	return f, nil
}

// HasOnlyItsOwn reports whether a folder was made for a run, and has nothing in it but a run's files.
func HasOnlyItsOwn(dir string) bool {
	entries, _ := os.ReadDir(dir)
	ours := []string{lockFile, scratchDir, tracesDir, "frozen", manifestFile, eventsFile, journalFile, sessionsFile, stepsFile}
	lock, err := os.Lstat(filepath.Join(dir, lockFile))
	return err == nil && lock.Mode().IsRegular() && lock.Size() == 0 && !slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return !slices.Contains(ours, e.Name()) && !strings.HasSuffix(e.Name(), table.Pending)
	})
}

// Scratch is where temporary files go. Close and the next Hold remove it.
func (f *Folder) Scratch() string { return filepath.Join(f.dir, scratchDir) }

// Close lets go of the folder, and removes it if no run was made in it.
func (f *Folder) Close() error {
	err := os.RemoveAll(f.Scratch())
	if f.journal != nil {
		err = errors.Join(err, f.journal.Close())
	}
	if f.Run == nil && !Exists(f.dir) {
		err = errors.Join(err, f.clear())
	}
	err = errors.Join(err, f.lock.Close())
	if f.Run == nil && !Exists(f.dir) {
		if entries, _ := os.ReadDir(f.dir); len(entries) == 1 {
			_, _ = os.Remove(f.lock.Path()), os.Remove(f.dir)
		}
	}
	return err
}

// clear removes what a Create that did not finish has left.
func (f *Folder) clear() (err error) {
	for _, name := range []string{"frozen", eventsFile, journalFile, sessionsFile, stepsFile} {
		err = errors.Join(err, os.RemoveAll(filepath.Join(f.dir, name)))
	}
	return err
}

// Hashes identifies inputs by what they mean, so that moving or re-saving a
// file changes nothing.
func Hashes(in *study.Inputs) map[string]string {
	s := portable(in.Study)
	s.Agent.Run = in.Study.Agent.Run // which say what the agent is
	s.Catalog, s.Cases, s.Notes, s.Encoding, s.Agent.Prompt, s.Profile = nil, "", "", "", "", nil
	hashes := map[string]string{
		"study": study.Hash(new(Redactor).JSON(s)), "cases": study.Hash(in.Needs), "catalog": study.Hash(in.Catalog),
		"labels": freezeSnapshot(in).labelsHash(), "gate": study.Hash(s.Gate), "prompt": study.Hash([]byte(in.Prompt)),
	}
	if len(in.Study.Profile) > 0 {
		hashes["profile"] = study.Hash(in.Study.Profile)
	}
	return hashes
}

// portable returns a study with no secret and no path of this machine in it.
func portable(s study.Study) study.Study {
	s, _ = s.WithoutSecrets()
	for _, sources := range []study.Sources{s.Catalog, s.Store.LiveCatalog} {
		for i := range sources {
			if !sources[i].IsURL() {
				sources[i].File = filepath.Base(sources[i].File)
			}
		}
	}
	for _, path := range []*string{&s.Cases, &s.Notes, &s.Agent.Prompt} {
		if *path != "" {
			*path = filepath.Base(*path)
		}
	}
	return s
}

// Create freezes the inputs and makes the folder a run. The manifest is
// written last, so a folder is either a whole run or none. sessions, if not
// nil, yields all the rows of a run that is already over.
func (f *Folder) Create(m Manifest, in *study.Inputs, carried []Event, sessions func(func(*Session) error) error, steps func(func(*Step) error) error) error {
	if err := f.clear(); err != nil {
		return err
	}
	settings := in.Study
	if m.Hashes == nil { // or they are a run's, and were cleaned when that was frozen
		m.Hashes, settings = Hashes(in), portable(in.Study)
	}
	m.Format, m.SessionType, m.Agent = 1, "guest", settings.Agent
	if slices.ContainsFunc(in.Labels, isBroad) {
		m.Format = Format
	}
	// What a verdict rests on is written as it is; only free text is cleaned.
	m.Command, m.Note, m.Tools = f.secrets.Clean(m.Command), f.secrets.Clean(m.Note), Cleaned(f.secrets, m.Tools)
	manifest := append(cleanJSON(m, same[string], " "), '\n')
	event, err := f.freeze(0, in, map[string][]byte{
		studyFile: append(cleanJSON(frozenStudy{settings, f.secrets.Clean(in.Prompt), f.secrets.Clean(in.Notes)}, same[string], " "), '\n'),
		casesFile: cleanJSON(in.Needs, same[string], ""),
	})
	if err != nil {
		return err
	}
	event.Kind, event.Catalog, event.Frozen[manifestFile] = EventCreated, m.Hashes["catalog"], study.Hash(manifest)
	if sessions == nil {
		err = table.Replace(filepath.Join(f.dir, journalFile), table.Bytes(nil))
	} else {
		err = f.writeTables(f.secrets.Clean, sessions, steps)
	}
	if err == nil {
		err = AppendEvents(filepath.Join(f.dir, eventsFile), f.secrets, append([]Event{event}, carried...)...)
	}
	if err == nil {
		err = table.Replace(filepath.Join(f.dir, manifestFile), table.Bytes(manifest))
	}
	if err == nil {
		f.Run, err = Open(f.dir)
	}
	return err
}

// freeze writes the n'th snapshot, the inputs as given, and some more files.
func (f *Folder) freeze(n int, in *study.Inputs, files map[string][]byte) (Event, error) {
	snapshot := freezeSnapshot(in)
	files[snapshotFile(n)] = cleanJSON(snapshot, same[string], "")
	if snapshot.Broad != nil {
		files[broadFile(n)] = snapshot.rows
	}
	for i, given := range in.Files {
		data := given.Data
		if given.Role != "catalog" && given.Role != "cases" { // these may be binary, and hold no setting
			if text, err := table.Text("", data, ""); err == nil {
				data = []byte(f.secrets.With(argumentsOf(&in.Study)).Scrub(string(text)))
			}
		}
		files[fmt.Sprintf("frozen/given-%d/%d-%s", n+1, i+1, given.Name)] = data
	}
	event := Event{Frozen: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := table.Replace(filepath.Join(f.dir, name), table.Bytes(files[name])); err != nil {
			return event, err
		}
		event.Frozen[name] = study.Hash(files[name])
	}
	return event, nil
}

// argumentsOf lists the arguments of a study's program that are not kept.
func argumentsOf(s *study.Study) []string {
	clean, _ := s.WithoutSecrets()
	return study.Without(s.Agent.Run, clean.Agent.Run)
}

// Refreeze adds a snapshot of a changed catalog, beside the earlier ones. The
// events that follow from it are appended in the same write.
func (f *Folder) Refreeze(in *study.Inputs, also []Event) error {
	event, err := f.freeze(len(f.Snapshots), in, map[string][]byte{})
	if err != nil {
		return err
	}
	event.Kind, event.Catalog = EventRefrozen, study.Hash(in.Catalog)
	if err := f.Append(append(also, event)...); err != nil {
		return err
	}
	f.Run, err = Open(f.dir)
	return err
}

// Append adds events to the run.
func (f *Folder) Append(events ...Event) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := AppendEvents(f.path(eventsFile), f.secrets, events...); err != nil {
		return err
	}
	for _, e := range events {
		if e.Time.IsZero() {
			e.Time = time.Now().UTC()
		}
		if e.Kind != EventAttempt {
			f.events = append(f.events, e)
		}
	}
	return nil
}

// Begin readies the journal for [Folder.Add]: it cuts off a torn end, or
// refills the journal of a run that had finished.
func (f *Folder) Begin() error {
	path := f.path(journalFile)
	if _, err := os.Stat(path); err != nil {
		steps := map[AttemptKey][]Step{}
		err := f.Steps(func(s *Step) error {
			steps[AttemptKey{s.Key, s.Attempt}] = append(steps[AttemptKey{s.Key, s.Attempt}], *s)
			return nil
		})
		if err != nil {
			return err
		}
		err = table.Replace(path, func(w io.Writer) error {
			return f.Rows(func(s *Session) error {
				frame, err := encodeFrame(*s, steps[AttemptKey{s.Key, s.Attempt}], same[string])
				if err == nil {
					_, err = w.Write(frame)
				}
				return err
			})
		})
		if err != nil {
			return err
		}
	}
	journal, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	f.journal = journal
	size, err := journal.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	whole, err := readFrames(journal, size, func(_, _ []byte) error { return nil })
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	_, err = journal.Seek(whole, io.SeekStart)
	return errors.Join(err, journal.Truncate(whole), os.MkdirAll(f.path(tracesDir), 0o700))
}

// Rows visits every row as it was written, with no invalidation applied.
func (r *Run) Rows(visit func(*Session) error) error {
	return r.scan(nil, false, false, func() func(*Session) error { return visit })
}

// Add logs a finished session. When it returns, the session is on the disk.
func (f *Folder) Add(record *Record) error {
	secrets := f.secrets.With(record.Secrets)
	frame, err := encodeFrame(record.Session, record.Steps, secrets.sparing(record.plainValues()).Clean)
	if err != nil {
		return err
	}
	f.writing.Lock()
	if f.broken == nil {
		_, f.broken = f.journal.Write(frame)
	}
	err = f.broken
	f.writing.Unlock()
	if err != nil {
		return err
	}
	s := &record.Session
	name := fmt.Sprintf("%s-%s-%d-%d.txt", study.Hash([]byte(s.Need + "\n" + s.Language))[:12], s.Route, s.Repeat, s.Attempt)
	trace := []byte(secrets.Clean(s.String() + "\n" + record.Trace))
	return errors.Join(f.journal.Sync(), os.WriteFile(filepath.Join(f.dir, tracesDir, name), trace, 0o600))
}

// IsFinished reports whether the run's rows are in its Parquet files, with no journal left.
func (r *Run) IsFinished() bool {
	_, err := os.Stat(r.path(journalFile))
	return err != nil
}

// Finish writes the Parquet files and then removes the journal. Until that
// last step, the journal is still the whole log.
func (f *Folder) Finish() error {
	if f.IsFinished() {
		return nil
	}
	if err := f.writeTables(same[string], f.Rows, f.Steps); err != nil {
		return err
	}
	if f.journal != nil {
		if err := f.journal.Close(); err != nil {
			return err
		}
		f.journal = nil
	}
	return os.Remove(f.path(journalFile))
}

func (f *Folder) writeTables(clean func(string) string, sessions func(func(*Session) error) error, steps func(func(*Step) error) error) error {
	if steps == nil {
		steps = func(func(*Step) error) error { return nil }
	}
	err := table.Replace(filepath.Join(f.dir, stepsFile), func(w io.Writer) error { return writeParquet(w, stepColumns, clean, steps) })
	if err != nil {
		return err
	}
	return table.Replace(filepath.Join(f.dir, sessionsFile), func(w io.Writer) error { return writeParquet(w, sessionColumns, clean, sessions) })
}

// Given returns the inputs that a run froze first, to be frozen again unchanged.
func (r *Run) Given() ([]study.File, error) {
	var files []study.File
	for _, name := range slices.Sorted(maps.Keys(r.events[0].Frozen)) {
		if rest, ok := strings.CutPrefix(name, "frozen/given-1/"); ok {
			data, err := os.ReadFile(r.path(name))
			if err != nil {
				return nil, err
			}
			_, base, _ := strings.Cut(rest, "-")
			files = append(files, study.File{Role: "catalog", Name: base, Data: data})
		}
	}
	return files, nil
}
