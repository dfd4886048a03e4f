package match

import "regexp"

// Stock reads a field that holds a stock state: a yes or no, a feed's word, or a count.
func Stock(value string) (inStock, ok bool) {
	if count, isNumber := Number(value); isNumber {
		return count.Amount.IsPositive(), true
	}
	return Bool(value)
}

var (
	soldOutWords = regexp.MustCompile(`(?i)sold[ _-]?out|out[ _-]?of[ _-]?stock|not in stock|unavailable|not available|售罄|缺[货貨]|[无無][货貨]|[没沒]有[货貨]|售完`)
	inStockWords = regexp.MustCompile(`(?i)\bin[ _-]?stock|\b[1-9]\d*\+? (left|available)\b|有[货貨]|[现現][货貨]`)
	// What is said of a service, or of another time, is not the product's state.
	notStock = regexp.MustCompile(`(?i)(pick-?up|delivery|shipping)[^.\n]{0,30}(unavailable|not available)|(unavailable|not available) (for|in)|back in stock`)
)

// StockPhrase finds a stock state in a line of text or a class name. It is a
// first guess that knows English and Chinese; a store's own wording is learned.
func StockPhrase(text string) (inStock, ok bool) {
	text = notStock.ReplaceAllString(text, "")
	if soldOutWords.MatchString(text) {
		return false, true
	}
	return true, inStockWords.MatchString(text)
}
