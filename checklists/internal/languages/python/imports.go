package python

import (
	"path"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

const standardModules = "__future__ abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 calendar cgi cmd code codecs " +
	"collections concurrent configparser contextlib contextvars copy cProfile csv ctypes curses dataclasses datetime decimal difflib dis " +
	"distutils doctest email encodings enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc getopt getpass " +
	"gettext glob graphlib grp gzip hashlib heapq hmac html http imaplib imp importlib inspect io ipaddress itertools json keyword linecache " +
	"locale logging lzma marshal math mimetypes mmap msvcrt multiprocessing netrc ntpath numbers operator optparse os pathlib pdb pickle pipes " +
	"pkgutil platform plistlib posixpath pprint pty pwd pydoc queue random re readline reprlib resource runpy sched secrets select selectors " +
	"shelve shlex shutil signal site smtplib socket socketserver sqlite3 ssl stat statistics string struct subprocess sys sysconfig tarfile " +
	"tempfile termios textwrap threading time timeit token tokenize tomllib traceback tracemalloc tty types typing unicodedata unittest urllib " +
	"urllib2 urlparse uuid venv warnings weakref webbrowser winreg wsgiref xml xmlrpc zipfile zipimport zlib zoneinfo " +
	"ConfigParser StringIO cStringIO HTMLParser Queue httplib"

func locate(importer, from string) []string {
	name := strings.TrimLeft(from, ".")
	slashed := strings.ReplaceAll(name, ".", "/")
	switch dots := len(from) - len(name); {
	case dots > 0:
		return []string{path.Join(path.Dir(importer), strings.Repeat("../", dots-1), slashed)}
	case dependency(from) == "":
		return nil
	case slashed != name:
		return []string{source.Anywhere + slashed}
	}
	return []string{name, "src/" + name, "lib/" + name, path.Join(path.Dir(importer), name)}
}

func dependency(from string) string {
	top, _, _ := strings.Cut(from, ".")
	if spelling.OneOf(top, standardModules) {
		return ""
	}
	return top
}

func readImport(f *source.File, start source.Token, topLevel bool) {
	end := start.NextStatement()
	passesOn := topLevel && strings.HasPrefix(path.Base(f.Path), "__init__.")
	statement := source.Import{Span: start.Through(end.Prev()), Public: passesOn}
	t := start
	if start.Is("from") {
		for t = t.Next(); t.Index < end.Index && !t.Is("import"); t = t.Next() {
			statement.From += t.Text()
		}
	}
	for t = t.Next(); t.Index < end.Index; t = t.Next() {
		if !t.IsWord() && !t.Is("*") {
			continue
		}
		one, first, local := statement, t, t
		for t.Next().Is(".") {
			t = t.Plus(2)
		}
		name := first.TextThrough(t)
		if t.Next().Is("as") {
			t = t.Plus(2)
			local = t
			one.Public = one.Public || local.Text() == name
		}
		one.At = first.Offset()
		one.Local = strings.TrimPrefix(local.Text(), "*")
		if one.From == "" {
			one.From = name
		} else {
			one.Name = name
		}
		if one.Public && one.Name != "" && one.Local != "" {
			local.Declare(source.Decl{Kind: source.Export, Public: true, Borrowed: dependency(one.From) == "" && one.From[0] != '.'})
		}
		f.Imports = append(f.Imports, one)
		if one.Name != "" { // the name may be a module
			module := strings.TrimSuffix(one.From, ".") + "." + name
			f.Imports = append(f.Imports, source.Import{From: module, Local: one.Local, At: one.At, Span: one.Span, Public: one.Public})
		}
	}
}
