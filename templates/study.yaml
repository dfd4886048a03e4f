# yaml-language-server: $schema=study.schema.json
# Written by `sameshelf init`. Paths are relative to this file.
name: {{yaml .Name}}

catalog:
{{- range .Catalog}}
  - {{if or .Columns .Encoding}}{{yaml .}}{{else}}{{yaml .File}}{{end}}
{{- end}}
cases: cases.yaml

# Each language's storefront. Add any that the store's page does not link to.
languages:
{{- range .Languages}}
  {{yaml .Code}}: {url: {{yaml .URL}}, locale: {{yaml .Locale}}}
{{- end}}

store:
  platform: {{.Store.Platform}}
{{- with .Store.Currency}}
  currency: {{.}}
{{- else}}
  # currency: USD
{{- end}}
{{- with .Store.Market}}
  market: {{yaml .}}
{{- end}}
{{- if or .Store.Tax.Rate .Store.Tax.Fixed}}
  tax: {{yaml .Store.Tax}}
{{- else}}
  # If the store adds tax to the export's prices:
  # tax: {rate: 0.2, fixed: 0}
{{- end}}
  # The only tools that an agent may call.
  tools:
    search: {{yaml .Store.Tools.Search}}
    detail: {{yaml .Store.Tools.Detail}}
{{- with .Store.Tools.Read}}
    read: {{yaml .}}
{{- end}}
{{- if or .Store.Access.Password .Store.Access.BasicAuth .Store.Access.Headers .Store.Access.Cookies}}
  access: {{yaml .Store.Access}}
{{- else}}
  # For a staging store, name environment variables:
  # access: {password_env: STORE_PASSWORD, basic_auth_env: STORE_AUTH}
{{- end}}
{{- with .Store.LiveCatalog}}
  # Read during a run, to notice prices or stock changing under it.
  live_catalog: {{yaml (index . 0).File}}
{{- end}}

# The baseline needs no key, and measures the store. For a release, test the
# assistant that customers will use:
#   agent: {kind: model, provider: anthropic, model: NAME}
#   agent: {kind: command, run: [my-agent, "{mcp_url}"]}
agent: {kind: baseline}
{{if eq (len .Routes) 1}}
# The store registered no search tool. Once it does, name it above and add tool here.
routes: {{yaml .Routes}}
{{- end}}
repeats: 2
budget: {seconds: 120, searches: 3, details: 6, shortlist: 3}

# Your bar for shipping. Choose it before you see results: nothing ships until
# both targets are set. For example, coverage 0.85 and consistency 0.8.
gate:
  coverage:      # the share of sessions that must find a qualifying product
  consistency:   # the share of needs that must be found on every repeat
