// Package access opens a staging store: its password, basic auth, headers and
// cookies. They come from the environment and go to the store's origins only.
package access

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"sameshelf/data/link"
	"sameshelf/data/study"
	"sameshelf/data/table"
)

// Credentials are the credentials for one store. The zero value has none.
type Credentials struct {
	// Cookies are what every session starts with, by origin.
	Cookies map[string][]*http.Cookie
	Secrets []string

	origins []string
	headers http.Header
}

// Env returns the value of an environment variable that a setting names.
func Env(setting, name string) (string, error) {
	value := strings.TrimSpace(os.Getenv(name))
	if value != "" {
		return value, nil
	}
	if name != strings.ToUpper(name) || strings.ContainsAny(name, " -:") { // perhaps the secret itself, so not repeated
		return "", fmt.Errorf("%s must name an environment variable that holds the secret, such as STORE_SECRET", setting)
	}
	return "", fmt.Errorf("the environment variable %s is not set; %s needs it", name, setting)
}

// Open reads a study's credentials, and trades its storefront password for
// the cookies that the store gives in return.
func Open(ctx context.Context, languages study.Languages, a study.Access) (*Credentials, error) {
	k := &Credentials{Cookies: map[string][]*http.Cookie{}, headers: http.Header{}}
	var failed error
	secret := func(setting, name string) string {
		value, err := Env("store.access."+setting, name)
		k.Secrets = append(k.Secrets, value)
		if err != nil {
			failed = err
		}
		return value
	}
	basic := func(pair string) {
		_, password, _ := strings.Cut(pair, ":")
		encoded := base64.StdEncoding.EncodeToString([]byte(pair))
		k.Secrets = append(k.Secrets, password, encoded)
		k.headers.Set("Authorization", "Basic "+encoded)
	}
	for _, l := range languages {
		u, err := url.Parse(l.URL)
		if err != nil {
			return nil, err
		}
		if password, ok := u.User.Password(); ok {
			basic(u.User.Username() + ":" + password)
		}
		if !slices.Contains(k.origins, link.Origin(u)) {
			k.origins = append(k.origins, link.Origin(u))
		}
	}
	if a.BasicAuth != "" {
		basic(secret("basic_auth_env", a.BasicAuth))
	}
	for header, name := range a.Headers {
		k.headers.Set(header, secret("headers_env", name))
	}
	for cookie, name := range a.Cookies {
		value := secret("cookies_env", name)
		if languages.Include(value) { // a locale cookie, whose value is all over an honest log
			k.Secrets = k.Secrets[:len(k.Secrets)-1]
		}
		for _, origin := range k.origins {
			k.Cookies[origin] = append(k.Cookies[origin], &http.Cookie{Name: cookie, Value: value}) //nolint:gosec // sent, not set
		}
	}
	if a.Password != "" {
		password := secret("password_env", a.Password)
		for i := 0; i < len(k.origins) && failed == nil; i++ {
			failed = k.unlock(ctx, k.origins[i], password)
		}
	}
	return k, failed
}

const unlockPatience = 20 * time.Second

func (k *Credentials) unlock(ctx context.Context, origin, password string) error {
	ctx, cancel := context.WithTimeout(ctx, unlockPatience)
	defer cancel()
	form := url.Values{"form_type": {"storefront_password"}, "utf8": {"✓"}, "password": {password}}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, origin+"/password", strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := k.RoundTrip(request)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the password page at %s did not answer in %s", origin, unlockPatience)
	} else if err != nil {
		return fmt.Errorf("cannot reach the store at %s: %w", origin, err)
	}
	defer response.Body.Close()
	for _, c := range response.Cookies() {
		// Only the pass is shared: a cart or visitor cookie would link the sessions.
		if !strings.Contains(c.Name, "cart") && !slices.Contains([]string{"_shopify_y", "_shopify_s", "localization"}, c.Name) {
			k.Cookies[origin] = append(k.Cookies[origin], c)
			k.Secrets = append(k.Secrets, c.Value)
		}
	}
	if response.StatusCode/100 != 3 || strings.HasSuffix(response.Header.Get("Location"), "/password") {
		return fmt.Errorf("the store at %s did not accept the storefront password; check store.access.password_env", origin)
	}
	return nil
}

// Given reports whether there are any credentials to keep from other origins.
func (k *Credentials) Given() bool { return len(k.Cookies)+len(k.headers) > 0 }

// OnStore reports whether a URL is on one of the store's origins.
func (k *Credentials) OnStore(u *url.URL) bool { return slices.Contains(k.origins, link.Origin(u)) }

// Headers returns the headers to add to a request.
func (k *Credentials) Headers(u *url.URL) http.Header {
	if !k.OnStore(u) {
		return nil
	}
	return k.headers
}

// RoundTrip sends one request with the credentials that its origin may have.
// Being a transport, it decides again at each redirect.
func (k *Credentials) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, values := range k.Headers(request.URL) {
		request.Header[name] = values
	}
	for _, c := range k.Cookies[link.Origin(request.URL)] {
		request.AddCookie(c)
	}
	return http.DefaultTransport.RoundTrip(request)
}

// Fetch returns a function that downloads a catalog.
func (k *Credentials) Fetch(ctx context.Context) func(address string) ([]byte, error) {
	client := &http.Client{Transport: k, Timeout: 2 * time.Minute}
	return func(address string) ([]byte, error) {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return nil, err
		}
		response, err := client.Do(request)
		for try := 0; err == nil && response.StatusCode == http.StatusTooManyRequests && try < 3; try++ {
			wait := cmp.Or(RetryAfter(response.Header.Get("Retry-After")), time.Second<<try)
			if wait > time.Minute {
				break
			}
			_ = response.Body.Close()
			select {
			case <-time.After(wait):
			case <-ctx.Done():
			}
			response, err = client.Do(request)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot download the catalog: %w", err)
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return nil, fmt.Errorf("cannot download the catalog: %s answered %s", request.URL.Redacted(), response.Status)
		}
		return table.ReadAll(request.URL.Redacted(), response.Body, table.MaxBytes)
	}
}

// RetryAfter reads the header of that name, in seconds or as a date. It returns 0 if there is no wait in it.
func RetryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil {
		return time.Duration(max(0, min(seconds, 1e6)) * float64(time.Second))
	} else if date, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(date))
	}
	return 0
}
