package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func inspectCommand(env *job.Env) *cobra.Command {
	var j job.Inspect
	c := &cobra.Command{
		Use:   "inspect [URL|FILE]...",
		Short: "List and audit the tools that pages register",
		Long: `Opens each page, lists its WebMCP tools, groups the pages that offer the same
ones, and reports what could mislead or shut out an agent. A FILE has one address
a line. No tool is called, except that --study calls its search and detail tools
to compare products with the export and the page.

With --against, it exits 1 if the contract has changed.`,
		Example: `  sameshelf inspect https://staging.example.com
  sameshelf inspect pages.txt --out audit
  sameshelf inspect pages.txt --against audit
  sameshelf inspect --study study.yaml --sample 5`,
		Args: takes(cobra.ArbitraryArgs),
		RunE: func(c *cobra.Command, args []string) error {
			j.Targets = args
			return j.Run(c.Context(), env)
		},
	}
	c.Flags().BoolVar(&j.JSON, "json", false, "print JSON")
	c.Flags().StringVar(&j.Out, "out", "", "a folder for index.html and inspect.json")
	c.Flags().StringVar(&j.Against, "against", "", "an earlier result, as JSON or its folder")
	c.Flags().StringVar(&j.Study, "study", "", "also audit the data behind this study's tools")
	c.Flags().StringArrayVar(&j.Products, "product", nil, "with --study, a product to audit, by ID, SKU, link or name")
	c.Flags().IntVar(&j.Sample, "sample", 10, "with --study and no --product, how many products to draw")
	c.Flags().StringVar(&j.Locale, "locale", "en-US", "the browser's locale")
	c.Flags().IntVar(&j.Jobs, "jobs", 8, "pages at once; never more than two of one host")
	accessFlags(c, &j.Access)
	langFlag(c, &j.Language)
	return c
}
