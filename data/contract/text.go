package contract

// Marks in the text that an agent is shown, which the analyzer reads too.
const (
	// CutShort ends a text that was too long to keep whole.
	CutShort = "(The page goes on; the rest is left out.)"
	// Closed follows a tab or a fold that has not been opened.
	Closed = "▸"
)

// Nonsense is a term that no store has a product for.
const Nonsense = "qzxqzx"

// Summed ends the place of a price that was not shown whole, but added up from a base price and surcharges.
const Summed = " with surcharges"
