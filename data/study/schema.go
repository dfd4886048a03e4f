package study

import _ "embed"

// JSON Schemas of the study and the cases, for editors.
var (
	//go:embed study.schema.json
	StudySchema []byte
	//go:embed cases.schema.json
	CasesSchema []byte
)
