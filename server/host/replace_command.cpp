#include "server/host/replace_command.h"

#include <algorithm>
#include <array>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "server/host/literal.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

/// A language's replace-all. In `call`, `\1` stands for the regex and `\2` for the replacement.
struct ReplaceCall {
  LiteralStyle style;
  std::string_view title;
  Dialect dialect;
  std::string_view call;
};

constexpr auto replace_calls = std::to_array<ReplaceCall>({
    {LiteralStyle::shell, "sed", Dialect::ere, ""},
    {LiteralStyle::vimscript, "Vim", Dialect::vim, ""},
    {LiteralStyle::perl, "Perl", Dialect::pcre, ""},
    {LiteralStyle::javascript, "JavaScript", Dialect::javascript, "line.replace(\1, \2)"},
    {LiteralStyle::python, "Python", Dialect::python, "re.sub(\1, \2, line)"},
    {LiteralStyle::go, "Go", Dialect::re2, "regexp.MustCompile(\1).ReplaceAllString(line, \2)"},
    {LiteralStyle::rust, "Rust", Dialect::rust, "Regex::new(\1).unwrap().replace_all(line, \2)"},
    {LiteralStyle::java, "Java", Dialect::java, "line.replaceAll(\1, \2)"},
    {LiteralStyle::kotlin, "Kotlin", Dialect::java, "line.replace(Regex(\1), \2)"},
    {LiteralStyle::csharp, "C#", Dialect::dotnet, "Regex.Replace(line, \1, \2)"},
    {LiteralStyle::ruby, "Ruby", Dialect::ruby, "line.gsub(\1, \2)"},
    {LiteralStyle::php, "PHP", Dialect::pcre, "preg_replace(\1, \2, $line)"},
    {LiteralStyle::powershell, "PowerShell", Dialect::dotnet, "$line -creplace \1, \2"},
    {LiteralStyle::sql, "SQL", Dialect::postgresql, "regexp_replace(line, \1, \2, 'g')"},
});

const ReplaceCall* replace_call_of(LiteralStyle style) {
  const auto* const found = std::ranges::find(replace_calls, style, &ReplaceCall::style);
  return found == replace_calls.end() ? nullptr : found;
}

/// Puts a backslash before each of the characters, where it has none.
std::string with_backslash_before(std::string_view characters, std::string_view text) {
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\') {
      out += text[i++];
    } else if (is_one_of(text[i], characters)) {
      out += '\\';
    }
    out += text[i];
  }
  return out;
}

/// `s/regex/replacement/g`, with the first of the delimiters that neither holds.
std::string s_command(std::string_view regex, std::string_view replacement,
                      std::string_view delimiters) {
  const auto* const unused = std::ranges::find_if(
      delimiters, [&](char c) { return !is_one_of(c, regex) && !is_one_of(c, replacement); });
  const std::string delimiter(1, unused == delimiters.end() ? '/' : *unused);
  return "s" + delimiter + with_backslash_before(delimiter, regex) + delimiter +
         with_backslash_before(delimiter, replacement) + delimiter + "g";
}

/// The text as a string of the language, whatever its own regexes look like.
std::string plain_string(const std::string& text, LiteralStyle style) {
  return host_literal({.text = text}, {Dialect::vim, style}).text;
}

/// Whether the pattern has the anchor, or a class that would take a CR or a byte order mark.
bool meets_edge(const Substitution& substitution, Substitution::Atom::Kind anchor) {
  return std::ranges::any_of(substitution.pattern, [&](const Substitution::Atom& atom) {
    return atom.kind == anchor || atom.members.negated ||
           atom.members.base == SimpleClass::Base::space;
  });
}

std::string sed_command(const Substitution& substitution, const PrintedSubstitution& printed,
                        const ReplaceTool& tool) {
  using enum Substitution::Atom::Kind;
  std::string script = s_command(printed.pattern.text, printed.replacement, "/#,;@");
  if (tool.has_byte_order_mark && meets_edge(substitution, line_start))
    script = R"(1s/^\xEF\xBB\xBF//;)" + script + R"(;1s/^/\xEF\xBB\xBF/)";
  // The hold space remembers whether the line had a CR.
  if (tool.crlf && meets_edge(substitution, line_end))
    script = R"(h;s/\r$//;)" + script + R"(;x;/\r$/{x;s/$/\r/;b};x)";
  return "sed -E " + plain_string(script, LiteralStyle::shell);
}

std::string perl_command(const PrintedSubstitution& printed) {
  // The literal has Perl's escapes: `qr/…/` and its flags.
  const std::string regex = host_literal(printed.pattern, {Dialect::pcre, LiteralStyle::perl}).text;
  const std::size_t end = regex.rfind('/') + 1;
  return "s" + regex.substr(2, end - 2) + with_backslash_before("/", printed.replacement) + "/g" +
         regex.substr(end);
}

std::string command_for(const ReplaceTool& tool, const Substitution& substitution,
                        const PrintedSubstitution& printed) {
  if (tool.style == LiteralStyle::bare) return printed.pattern.text + '\n' + printed.replacement;
  if (tool.style == LiteralStyle::shell) return sed_command(substitution, printed, tool);
  if (tool.style == LiteralStyle::perl) return perl_command(printed);
  if (tool.style == LiteralStyle::vimscript)
    return ":%" + s_command(printed.pattern.text, printed.replacement, "/#,;");
  std::string regex = host_literal(printed.pattern, {tool.replacer.dialect, tool.style}).text;
  if (tool.style == LiteralStyle::javascript) regex.insert(regex.rfind('/') + 1, "g");
  std::string command;
  for (const char c : replace_call_of(tool.style)->call) {
    command += c == '\1'   ? regex
               : c == '\2' ? plain_string(printed.replacement, tool.style)
                           : std::string(1, c);
  }
  return command;
}

}  // namespace

std::optional<ReplaceTool> replace_tool_named(std::string_view name) {
  using Program = Replacer::Program;
  if (name == "vscode") return ReplaceTool{"VS Code", {Dialect::javascript, Program::vscode}};
  // These share another language's literals, but not its library.
  if (is_listed("groovy gradle jenkinsfile dart fsharp f# fsx", name)) return std::nullopt;
  const ReplaceCall* call =
      replace_call_of(name == "sed" ? LiteralStyle::shell : host_of(name).style);
  if (call == nullptr) return std::nullopt;
  const Program program = call->style == LiteralStyle::perl ? Program::perl : Program::usual;
  return ReplaceTool{call->title, {call->dialect, program}, call->style};
}

ReplaceTool parse_replace_tool(std::string_view name) {
  if (const auto tool = replace_tool_named(name)) return *tool;
  std::string names = "sed, vim, vscode";
  for (const ReplaceCall& call : std::span(replace_calls).subspan(2))
    names.append(", ").append(name_of(call.style));
  throw InputError("cannot write a replacement for " + excerpt(name) + "; use one of: " + names);
}

std::optional<WrittenRewrite> written_for(const ReplaceTool& tool, const Rewrite& rewrite) {
  try {
    PrintedSubstitution printed = print(rewrite.substitution, tool.replacer, rewrite.scripts);
    std::string command = command_for(tool, rewrite.substitution, printed);
    return WrittenRewrite{rewrite, std::move(printed), std::move(command)};
  } catch (const Inexpressible&) {
    return std::nullopt;
  }
}

std::vector<WrittenRewrite> rewrites_for(const ReplaceTool& tool, RewriteRequest& request) {
  static RecentRewrites recent;
  request.recent = &recent;
  request.replacer = tool.replacer;
  std::vector<WrittenRewrite> all;
  for (const Rewrite& rewrite : infer_rewrites(request)) {
    if (auto written = written_for(tool, rewrite)) all.push_back(std::move(*written));
  }
  return all;
}

}  // namespace inferex::server
