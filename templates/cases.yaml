# yaml-language-server: $schema=cases.schema.json
# Drafted from the catalog. Drafts can be run, but nothing ships on them until a
# person has confirmed each: reword it as a shopper would, and delete its
# "draft: true" (or answer yes on the sheet that `sameshelf review` writes).
{{range .}}
- id: {{yaml .ID}}
  family: {{.Family}}
  draft: true
{{- range .Reminders}}
  # {{say (print "draft." .)}}
{{- end}}
  request:
{{- range $language, $text := .Request}}
    {{yaml $language}}: {{yaml $text}}
{{- end}}
  terms: {{yaml .Terms}}
  requires: {{yaml .Requires}}
  qualifying: {{yaml .Qualifying}}
{{end -}}
