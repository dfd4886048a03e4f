package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func inspectCommand(env *job.Env) *cobra.Command {
	var j job.Inspect
	c := &cobra.Command{
		Use:   "inspect [URL|FILE]...",
		Short: "Audit the tools that pages register, or the whole shelf",
		Long: `Opens each page, lists its WebMCP tools, groups the pages that offer the same
ones, and reports what could mislead or shut out an agent. A FILE has one address
a line. No tool is called.

With --catalog, it learns the store and checks every product in every language,
on the page and through the search and detail tools: is it found by its own name,
are its variants there, and do price, stock and name agree with the export?
--study does that for ten products, or with --all for every one.

With --against, it exits 1 if the contract has changed or, for the whole shelf,
if something is newly wrong.`,
		Example: `  sameshelf inspect https://staging.example.com
  sameshelf inspect https://staging.example.com --catalog products.csv --out shelf
  sameshelf inspect --study my-study --all --out shelf --against shelf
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
	c.Flags().StringVar(&j.Out, "out", "", "a folder for index.html, inspect.json and the whole shelf's shelf.csv")
	c.Flags().StringVar(&j.Against, "against", "", "an earlier result, as JSON or its folder")
	c.Flags().StringVar(&j.Study, "study", "", "also audit the data behind this study's tools")
	c.Flags().StringArrayVar(&j.Products, "product", nil, "with --study, a product to audit, by ID, SKU, link or name")
	c.Flags().IntVar(&j.Sample, "sample", 10, "with --study and no --product, how many products to draw")
	c.Flags().StringVar(&j.Locale, "locale", "en-US", "the browser's locale")
	c.Flags().IntVar(&j.Jobs, "jobs", 8, "tabs at once; for a list of pages, never more than two of one host")
	c.Flags().BoolVar(&j.All, "all", false, "with --study, check every product")
	c.Flags().StringArrayVar(&j.Exports.Files, "catalog", nil, "the store's export, to check every product with no study; repeat it for more files")
	c.Flags().StringToStringVar(&j.Languages, "language", nil, "with --catalog, a storefront that the page does not link to, as zh-CN=URL")
	c.Flags().StringVar(&j.Shard, "shard", "", "check one part of the shelf, as I/N; see merge")
	c.Flags().Float64Var(&j.Rate, "rate", 0, "the most steps a second in checking products (default 2, and no limit on this machine)")
	exportFlags(c, &j.Exports)
	accessFlags(c, &j.Access)
	langFlag(c, &j.Language)
	return c
}
