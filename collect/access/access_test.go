package access

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"sameshelf/data/study"
)

func TestAStalledPasswordPageIsGivenUp(t *testing.T) {
	t.Setenv("STORE_PASSWORD", "open-sesame")
	store := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	defer store.Close()
	_, err := Open(t.Context(), study.Languages{{Code: "en", URL: store.URL}}, study.Access{Password: "STORE_PASSWORD"})
	if err == nil || !strings.Contains(err.Error(), "did not answer") {
		t.Errorf("got %v", err)
	}
}
