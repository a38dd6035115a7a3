//go:build ignore

// This program writes trigrams.bin from the names and comments in the source
// of the Go toolchain that runs it. The committed table is from Go 1.26.
package main

import (
	"go/build"
	"io/fs"
	"log"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"devtool/redact/internal/surprise"
)

const (
	symbols = surprise.Symbols
	// leastFolders keeps out what one package made up, such as its test vectors.
	leastFolders = 2
	// mostBits keeps one odd letter from deciding for a whole name.
	mostBits = 13
	// prior is how many sightings the shorter context counts for.
	prior = 8
)

var (
	term   = regexp.MustCompile(`[A-Za-z][A-Za-z0-9]*([-_./ ][A-Za-z0-9]+)?`)
	number = regexp.MustCompile(`\b0[xX][0-9a-fA-F_]+|[0-9a-fA-F]{8,}`)
)

func main() {
	folders, err := foldersByTerm(filepath.Join(build.Default.GOROOT, "src"))
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("trigrams.bin", costs(countTrigrams(folders)), 0o644); err != nil {
		log.Fatal(err)
	}
}

// foldersByTerm finds, for each word or pair of words, the folders whose written source has it.
func foldersByTerm(root string) (map[string]map[string]bool, error) {
	folders := map[string]map[string]bool{}
	return folders, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return filepath.SkipDir
		case filepath.Ext(path) != ".go" || entry.IsDir():
			return nil
		}
		source, err := os.ReadFile(path)
		if err != nil || strings.Contains(string(source), "DO NOT EDIT") {
			return err
		}
		for _, found := range term.FindAllString(number.ReplaceAllString(string(source), ";"), -1) {
			if folders[found] == nil {
				folders[found] = map[string]bool{}
			}
			folders[found][filepath.Dir(path)] = true
		}
		return nil
	})
}

// countTrigrams counts each term once, so that rare words weigh as much as "return" does.
func countTrigrams(folders map[string]map[string]bool) []float64 {
	counts := make([]float64, symbols*symbols*symbols)
	for found, in := range folders {
		if len(in) < leastFolders {
			continue
		}
		for trigram := range surprise.Trigrams([]byte(found + " ")) {
			counts[trigram]++
		}
	}
	return counts
}

// costs turns counts into table entries. Each context borrows from the one a symbol shorter.
func costs(trigrams []float64) []byte {
	bigrams := dropOldest(trigrams)
	unigrams := dropOldest(bigrams)
	table := make([]byte, len(trigrams))
	for i := range table {
		chance := 1.0 / symbols
		for _, counts := range [][]float64{unigrams, bigrams, trigrams} {
			chance = smoothed(counts, i%len(counts), chance)
		}
		table[i] = byte(math.Round(min(-math.Log2(chance), mostBits) * surprise.Scale))
	}
	return table
}

// dropOldest sums the counts over their first symbol.
func dropOldest(counts []float64) []float64 {
	shorter := make([]float64, len(counts)/symbols)
	for i, count := range counts {
		shorter[i%len(shorter)] += count
	}
	return shorter
}

// smoothed is the chance of entry i among those with its context.
func smoothed(counts []float64, i int, fallback float64) float64 {
	context, total := i-i%symbols, 0.0
	for _, count := range counts[context : context+symbols] {
		total += count
	}
	return (counts[i] + prior*fallback) / (total + prior)
}
