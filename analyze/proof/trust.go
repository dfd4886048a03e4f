package proof

import (
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
)

// A Source is a place where the reader found an attribute. For stock, it is also the state found there.
type Source struct {
	Attribute string `json:"attribute"`
	Place     string `json:"place,omitempty"`
	State     string `json:"state,omitempty"`
}

func sourceOf(item contract.Item, attribute string) Source {
	s := Source{Attribute: attribute, Place: item.Place(attribute)}
	if attribute == catalog.InStock {
		s.State = item.Facts[attribute]
	}
	return s
}

// A Trust counts, for one language and route, the variants for which each source
// agreed with the catalog, and those for which it differed. A source that never
// agrees may be the wrong place to read, and then proves nothing of the store.
type Trust struct{ agrees, differs map[Source]int }

// NewTrust returns a trust that has counted nothing.
func NewTrust() Trust { return Trust{map[Source]int{}, map[Source]int{}} }

// Count takes note of one variant.
func (t Trust) Count(s Source, agrees bool) {
	if agrees {
		t.agrees[s]++
	} else {
		t.differs[s]++
	}
}

// Believes reports whether a value that differs from the catalog's can be laid at the store's door.
// inWords says that a stock state was spelt out, and not inferred from a control.
func (t Trust) Believes(s Source, inWords bool) bool {
	switch {
	case s.Attribute != catalog.InStock:
		return t.agrees[s] > 0
	case inWords:
		return t.hasRead(catalog.InStock)
	case s.State == "true": // which may only mean that nothing was taken to say otherwise
		return t.agrees[s] > 0 && t.anyAgrees(func(other Source) bool { return other.State == "false" })
	}
	return t.agrees[s] >= t.differs[s]
}

// hasRead reports whether an attribute was read rightly anywhere.
func (t Trust) hasRead(attribute string) bool {
	return t.anyAgrees(func(s Source) bool { return s.Attribute == attribute })
}

func (t Trust) anyAgrees(test func(Source) bool) bool {
	for s := range t.agrees {
		if test(s) {
			return true
		}
	}
	return false
}
