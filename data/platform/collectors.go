package platform

import (
	"net/url"
	"regexp"
)

// collectors matches the addresses that well-known analytics and advertising
// services report to. Their scripts still load, since pages call into them.
var collectors = regexp.MustCompile(`(?i)^([\w-]+\.)*(` +
	`(google-analytics\.com|analytics\.google\.com)/([a-z]/|mp/)?(collect|batch)|google(\.[a-z]+){1,2}/(ccm|pagead|ads/ga-audiences|rmkt)|doubleclick\.net/|googleadservices\.com/pagead/conversion/|` +
	`facebook\.com/(tr|privacy_sandbox)|bat\.bing\.(com|net)/action|clarity\.ms/(collect|c\.gif)|analytics\.tiktok\.com/api|ct\.pinterest\.com/(v3|user)|tr\.snapchat\.com/|` +
	`px\.ads\.linkedin\.com/|(t\.co|analytics\.twitter\.com)/(1/)?i/adsct|alb\.reddit\.com/|widget\.criteo\.com/event|sslwidget\.criteo\.com/|` +
	`api\.segment\.io/|api(-js)?\.mixpanel\.com/|api2?\.amplitude\.com/|heapanalytics\.com/(h|api)|hotjar\.io/|rs\.fullstory\.com/|i\.posthog\.com/(e|i|s|batch)/|` +
	`a\.klaviyo\.com/(client/events|api/track|onsite/track)|monorail-edge\.shopifysvc\.com/|pixel\.wp\.com/|plausible\.io/api/event|cloudflareinsights\.com/cdn-cgi/rum|` +
	`hm\.baidu\.com/hm\.gif|mc\.yandex\.(ru|com)/(watch|webvisor)` +
	`)|/(g/collect|matomo\.php|piwik\.php|cdn-cgi/rum|\.well-known/shopify/(monorail|fec)/.*|_vercel/(insights|speed-insights)/(view|event|vitals))$`)

// IsCollector reports whether a request would put a session into the store's analytics or advertising.
func IsCollector(u *url.URL) bool { return collectors.MatchString(u.Hostname() + u.Path) }
