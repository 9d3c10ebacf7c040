// A stand-in for es.exe and Everything. Like the real one it splits its raw command line itself, knows no \",
// and cuts its results in name order. Its state is the files in its own folder:
//   db.txt       the indexed paths, in name order, as UTF-16 lines
//   running.txt  the name of the running instance; absent when Everything is not running
//   exit.txt     an exit code to fail with
//   calls.txt    gets each raw command line, after the process id
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

enum { CASE = 1, PATH = 2, WHOLE = 4, START = 8, REGEX = 16, CONTENT = 32, FILES = 64, LONGEST = 4096 };
static const wchar_t *MODIFIERS[] = {L"case:", L"path:", L"wfn:", L"startwith:", L"regex:", L"content:", L"file:"};
static const wchar_t *at, *candidate;

static wchar_t *read_text(const wchar_t *file) {
  FILE *stream = _wfopen(file, L"rb");
  if (!stream) return NULL;
  long size = _filelength(_fileno(stream));
  wchar_t *text = calloc(size + 2, 1);
  fread(text, 1, size, stream);
  fclose(stream);
  return text;
}

static void write_text(const wchar_t *file, const wchar_t *mode, const wchar_t *text) {
  FILE *stream = _wfopen(file, mode);
  fwrite(text, 2, wcslen(text), stream);
  fclose(stream);
}

// Reads up to a stop character outside quotes, and drops the quotes.
static wchar_t *read_word(wchar_t *word, const wchar_t *stops) {
  wchar_t *end = word;
  for (int quoted = 0; *at && (quoted || !wcschr(stops, *at)); at++)
    if (*at == '"') quoted = !quoted;
    else *end++ = *at;
  *end = 0;
  return word;
}

static void skip_spaces(void) { while (*at == ' ') at++; }
static wchar_t *next_argument(wchar_t *word) { return skip_spaces(), read_word(word, L" "); }

// Unless told to match case, Everything also ignores accents.
static wchar_t folded(wchar_t letter, int flags) { return flags & CASE ? letter : letter == 0xe9 ? 'e' : towlower(letter); }

static int fits(const wchar_t *pattern, const wchar_t *text, int flags) {
  if (*pattern == '*') return fits(pattern + 1, text, flags) || (*text && fits(pattern, text + 1, flags));
  if (!*pattern || !*text) return *pattern == *text;
  return (*pattern == '?' || folded(*pattern, flags) == folded(*text, flags)) && fits(pattern + 1, text + 1, flags);
}

// Of regular expressions it knows the anchors and \xNN.
static int decode_regex(wchar_t *text) {
  int flags = 0;
  wchar_t *to = text;
  for (wchar_t *from = text; *from; from++)
    if (*from == '^') flags |= START;
    else if (*from == '$') flags |= WHOLE;
    else if (*from != '\\') *to++ = *from;
    else *to++ = wcstol((wchar_t[]){from[2], from[3], 0}, NULL, 16), from += 3;
  *to = 0;
  return flags;
}

static int all_terms(int flags);

static int one_term(int flags) {
  skip_spaces();
  if (*at == '!') return at++, !one_term(flags);
  for (int index = 0; index < 7; index++)
    if (!wcsncmp(at, MODIFIERS[index], wcslen(MODIFIERS[index]))) at += wcslen(MODIFIERS[index]), flags |= 1 << index, index = -1;
  if (*at == '<') {
    at++;
    int matches = all_terms(flags);
    if (*at) at++;
    return matches;
  }
  wchar_t text[LONGEST], pattern[LONGEST];
  read_word(text, L" |>");
  if (flags & REGEX) flags |= decode_regex(text);
  else if (wcschr(text, '\\')) flags |= PATH;
  if (wcspbrk(text, L"*?") && !(flags & CONTENT)) flags |= WHOLE;
  swprintf(pattern, LONGEST, L"%ls%ls%ls", flags & (WHOLE | START) ? L"" : L"*", text, flags & WHOLE ? L"" : L"*");
  const wchar_t *subject = flags & CONTENT ? read_text(candidate) : flags & PATH ? candidate : wcsrchr(candidate, '\\') + 1;
  return subject && fits(pattern, subject, flags);
}

// OR binds tighter than AND.
static int all_terms(int flags) {
  int all = 1;
  for (skip_spaces(); *at && *at != '>';) {
    int any = one_term(flags);
    for (skip_spaces(); *at == '|'; skip_spaces()) at++, any |= one_term(flags);
    all &= any;
  }
  return all;
}

static int is_any_of(const wchar_t *word, const wchar_t *list) {
  wchar_t spaced[LONGEST];
  swprintf(spaced, LONGEST, L" %ls ", word);
  return wcsstr(list, spaced) != NULL;
}

int main(void) {
  wchar_t word[LONGEST], instance[LONGEST] = L"";
  GetModuleFileNameW(NULL, word, LONGEST);
  *wcsrchr(word, '\\') = 0;
  SetCurrentDirectoryW(word);
  at = GetCommandLineW();
  swprintf(word, LONGEST, L"%lu %ls\n", GetCurrentProcessId(), at);
  write_text(L"calls.txt", L"ab", word);
  if (read_text(L"exit.txt")) return _wtoi(read_text(L"exit.txt"));

  int left = INT_MAX, code_page = 437, patience = 0;
  for (next_argument(word); wcscmp(next_argument(word), L"-search*");)
    if (!wcscmp(word, L"-startup")) return write_text(L"running.txt", L"wb", instance), 0;
    else if (!wcscmp(word, L"-instance")) next_argument(instance);
    else if (!wcscmp(word, L"-n")) left = _wtoi(next_argument(word));
    else if (!wcscmp(word, L"-cp")) code_page = _wtoi(next_argument(word));
    else if (!wcscmp(word, L"-timeout")) patience = _wtoi(next_argument(word));
    else if (!wcscmp(word, L"-offset")) next_argument(word);
    else if (!is_any_of(word, L" -txt -no-header -no-case -no-p -no-w ")) return 6;

  for (; !read_text(L"running.txt") && patience > 0; patience -= 20) Sleep(20);
  wchar_t *running = read_text(L"running.txt");
  if (!running || wcscmp(running, instance)) return fputs("Error 8: Everything IPC window not found.\n", stderr), 8;
  const wchar_t *query = at;
  if (wcsstr(query, L"never-answers")) Sleep(60000);

  _setmode(_fileno(stdout), _O_BINARY);
  wchar_t *rest;
  for (candidate = wcstok_s(read_text(L"db.txt"), L"\n", &rest); candidate && left; candidate = wcstok_s(NULL, L"\n", &rest)) {
    at = query;
    if (!all_terms(0)) continue;
    char line[LONGEST];
    WideCharToMultiByte(code_page, 0, candidate, -1, line, LONGEST, NULL, NULL);
    printf("%s\r\n", line);
    left--;
  }
  return 0;
}
