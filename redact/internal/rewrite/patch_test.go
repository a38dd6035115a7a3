package rewrite

import (
	"strings"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/redact/internal/match"
)

const (
	block       = `BEGIN[\s\S]*?END`
	fileHeader  = "diff --git a/f b/f\n--- a/f\n+++ b/f\n"
	mailHeader  = "From 0123456789012345678901234567890123456789 Mon Sep 17 00:00:00 2001\nFrom: A <a@x.test>\nSubject: [PATCH] Add\n\n"
	contextDiff = "*** a/f\n--- b/f\n***************\n*** 1 ****\n"
)

func TestARedactedPatchStillApplies(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("f", "one\ntwo\n")
	const hunk = fileHeader + "@@ -1,2 +1,6 @@\n one\n"
	for _, c := range []struct{ path, text, want, pattern string }{
		{"a.patch", hunk + "+EMP-1\n+a EMP-2\n+++ EMP-3\n+\n two\n", hunk + "+<p>\n+a <p>\n+++ <p>\n+\n two\n", badge},
		{"a.diff", hunk + "+a BEGIN\n+key\n+\n+END b\n two\n", hunk + "+a <p>\n+<p>\n+\n+<p> b\n two\n", block},
		{"fix", hunk + "+BEGIN\r\n+a\r\n+b\r\n+END\r\n two\n", hunk + "+<p>\r\n+<p>\r\n+<p>\r\n+<p>\r\n two\n", block},
		{"a.patch", hunk + "+pw\n+a\n+b\n+c\n two\n", hunk + "+<p>\n+a\n+b\n+c\n two\n", `.pw\n`},
		{
			"0001.txt",
			mailHeader + "- EMP-1\n--- EMP-2\n---\n" + fileHeader + "@@ -2 +2 @@ EMP-3\n-two\n+EMP-4\n-- \nEMP-5\n",
			mailHeader + "- <p>\n--- <p>\n---\n" + fileHeader + "@@ -2 +2 @@ <p>\n-two\n+<p>\n-- \n<p>\n", badge,
		},
	} {
		check(t, c.path, c.text, c.want, c.pattern)
		got, _ := redact(t, c.path, c.text, c.pattern)
		repo.Write("redacted.patch", got)
		repo.Git("apply", "--check", "redacted.patch")
	}
}

func TestOlderDiffFormatsKeepTheirMarkers(t *testing.T) {
	check(t, "a.diff", "1c1,2\n< one\n---\n> BEGIN\n> END\n", "1c1,2\n< one\n---\n> <p>\n> <p>\n", block)
	const hunk = contextDiff + "! one\n--- 1,2 ----\n"
	check(t, "a.diff", hunk+"! BEGIN\n! END\n", hunk+"! <p>\n! <p>\n", block)
}

func TestAPatchThatWouldNotApplyIsRefused(t *testing.T) {
	for _, c := range []struct{ path, text, reason string }{
		{"a.patch", fileHeader + "@@ -1 +1,2 @@\n EMP-1\n+a\n", "context line"},
		{"a.patch", fileHeader + "@@ -1,2 +1,2 @@\n+BEGIN\n a\n-b\n+END\n", "context line"},
		{"a.patch", fileHeader + "@@ -1,2 +1 @@\n\n--- EMP-1\n", "removed line"},
		{"a.patch", "--- a/EMP-1\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n", "header"},
		{"a.patch", "diff --git a/f b/g\nsimilarity index 100%\nrename from f\nrename to EMP-1\n", "header"},
		{"a.patch", "diff --git a/f b/f\nGIT binary patch\nliteral 5\nMcmEMP-1z\n\n", "binary hunk"},
		{"a.diff", "1d0\n< EMP-1\n", "removed line"},
		{"a.diff", contextDiff + "! EMP-1\n--- 1 ----\n! a\n", "removed line"},
		{"changes.txt", fileHeader + "@@ -1 +1 @@\n-EMP-1\n+a\n", "removed line"},
		{"series.mbox", mailHeader + "---\n" + fileHeader + "@@ -1 +1 @@\n-EMP-1\n+a\n", "removed line"},
		{"a.eml", "To: b@x.test\nSubject: [RFC PATCH] x\n\n" + fileHeader + "@@ -1 +1 @@\n-EMP-1\n+a\n", "removed line"},
	} {
		checkRefused(t, c.path, c.text, c.reason, badge, block)
	}
}

func TestAQuotedPatchIsPlainText(t *testing.T) {
	const hunk = fileHeader + "@@ -1 +1 @@\n"
	check(t, "notes.md", "Try this:\n\n"+hunk+"-EMP-1\n+a\n", "Try this:\n\n"+hunk+"-<p>\n+a\n", badge)
	check(t, "", hunk+"-EMP-1\n+a\n", hunk+"-<p>\n+a\n", badge)
}

func TestAPatchOfManyWindows(t *testing.T) {
	line := "+" + strings.Repeat("x ", match.WindowSize/2) + "\n"
	start := fileHeader + "@@ -1 +1,4 @@\n" + line + line
	check(t, "a.patch", start+"+BEGIN\n+END\n-a\n", start+"+<p>\n+<p>\n-a\n", block)
	checkRefused(t, "a.patch", start+"+a\n+b\n-EMP-1\n", "removed line", badge)
}
