#include "server/host/regex_at.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "engine/text/edits.h"
#include "engine/text/utf8.h"
#include "server/host/regex_reader.h"
#include "server/host/regex_use.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

/// How much is lexed on either side of a span. More would make every hover slower.
constexpr std::size_t lexed_margin = 4096;
/// How far to look for the `<script>` around a span, and for the uses of a variable.
constexpr std::size_t searched_margin = 65536;

Span widened(Span span, std::size_t margin, std::size_t size) {
  return {span.begin - std::min(span.begin, margin), std::min(span.end + margin, size)};
}

/// How much of the text to keep so that it starts with a line that is unlikely to be inside a
/// string or a comment, or else with a whole one.
std::size_t size_from_code_on(std::string_view lead) {
  if (contains(lead, "\n")) take_line(lead);
  for (std::string_view rest = lead; !rest.empty();) {
    const std::size_t size = rest.size();
    const std::string_view line = trim(take_line(rest));
    if (line.ends_with(") {") || line.ends_with(");") || line.starts_with("def ")) return size;
  }
  return lead.size();
}

bool ends_in_class(std::u32string_view pattern) {
  bool in_class = false;
  for (std::size_t i = 0; i < pattern.size(); i += pattern[i] == '\\' ? 2 : 1) {
    if (pattern[i] == '[' || pattern[i] == ']') in_class = pattern[i] == '[';
  }
  return in_class;
}

/// How some text of a pattern is typed between a piece's quotes.
std::optional<std::string> typed(const std::string& text, const Quoting& quoting, Dialect dialect,
                                 bool in_class) {
  // What needs an escape may depend on whether a class is open.
  auto result =
      written({in_class ? '[' + text : text}, dialect, in_class ? '[' + text : text, quoting);
  if (result && in_class) result->erase(0, 1);
  return result;
}

/// The same, with another spelling for each character that the quotes cannot hold.
std::optional<std::string> typed_somehow(std::u32string_view text, const Quoting& quoting,
                                         Dialect dialect, LiteralStyle language, bool in_class) {
  if (auto whole = typed(encode_utf8(text), quoting, dialect, in_class)) return whole;
  std::string out;
  while (!text.empty()) {
    const std::u32string_view unit = text.substr(0, text[0] == '\\' ? 2 : 1);
    text.remove_prefix(unit.size());
    auto spelled = typed(encode_utf8(unit), quoting, dialect, in_class);
    if (!spelled && unit == U"'" &&
        (language == LiteralStyle::shell || language == LiteralStyle::make)) {
      spelled = R"('\'')";
    } else if (!spelled && unit.back() <= '~' && dialect != Dialect::ere &&
               dialect != Dialect::vim) {
      std::array<char, sizeof "\\x00"> code{};
      std::snprintf(code.data(), code.size(), "\\x%02X", static_cast<unsigned char>(unit.back()));
      spelled = typed(code.data(), quoting, dialect, in_class);
    }
    if (!spelled) return std::nullopt;
    out += *spelled;
    if (unit == U"[" || unit == U"]") in_class = unit == U"[";
  }
  return out;
}

/// Quoting may escape a character for the engine, or write it as a number. This undoes both.
std::string without_quoting_escapes(std::string_view pattern) {
  constexpr std::string_view escaped = "/\"'`#@$%~;";
  std::string out;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '\\' || i + 1 == pattern.size()) {
      out += pattern[i];
      continue;
    }
    ++i;
    if (pattern[i] == 'x' && pattern.size() > i + 2 && is_digit(pattern[i + 1])) {
      out += static_cast<char>(std::stoi(std::string(pattern.substr(i + 1, 2)), nullptr, 16));
      i += 2;
    } else {
      out += is_one_of(pattern[i], escaped) ? pattern.substr(i, 1) : pattern.substr(i - 1, 2);
    }
  }
  return out;
}

}  // namespace

Span RegexInFile::span_of(std::size_t begin, std::size_t end) const {
  const std::size_t start =
      begin < spellings.size() ? spellings[begin].begin : spellings.back().end;
  return {start, end > begin ? spellings[std::min(end, spellings.size()) - 1].end : start};
}

RegexFinder::RegexFinder(const protocol::Text& text, std::string_view language_id, Host host)
    : text_(text), language_id_(language_id), host_(host) {}

std::optional<RegexInFile> RegexFinder::at(std::size_t offset) const {
  std::vector<RegexInFile> found = within({offset, offset});
  if (found.empty()) return std::nullopt;
  return std::move(found.front());
}

std::vector<RegexInFile> RegexFinder::within(Span span, const std::stop_token& stop) const {
  return read(span, false, stop);
}

std::vector<RegexInFile> RegexFinder::read(Span span, bool takes_any_text,
                                           const std::stop_token& stop) const {
  Span window = widened(span, lexed_margin, text_.size());
  if (window.begin > 0)
    window.begin = span.begin - size_from_code_on(text_.slice({window.begin, span.begin}));
  const Span searched = widened(span, searched_margin, text_.size());
  ExcerptOptions options{syntax_of(language_id_).notation, host_of(language_id_).style,
                         host_.dialect, takes_any_text, stop};
  if (options.notation != nullptr && options.notation->frame == Notation::Frame::markup) {
    options.language = LiteralStyle::javascript;
    const std::string lead = text_.slice({searched.begin, window.begin});
    if (lead.rfind("<script") + 1 > lead.rfind("</script") + 1)
      options.notation = &notations::javascript;
  }
  std::vector<RegexInFile> regexes;
  std::string code;
  const Span interest{span.begin - window.begin, span.end - window.begin};
  for (auto& [regex, variable] : regexes_in(text_.slice(window), interest, options)) {
    shift(regex, window.begin);
    const bool is_cut_off = regex.whole.end >= window.end && window.end < text_.size();
    if (is_cut_off || !touches(regex.whole, span)) continue;
    if (regex.use == Use::search && !variable.empty()) {
      if (code.empty()) code = text_.slice(searched);
      regex.use = use_of_variable(code, variable, options.language);
    }
    regexes.push_back(std::move(regex));
  }
  std::ranges::stable_sort(regexes, {}, [](const RegexInFile& regex) { return regex.whole.begin; });
  return regexes;
}

std::optional<std::string> RegexFinder::with_pattern(const RegexInFile& regex,
                                                     std::string_view pattern) const {
  const std::u32string before = decode_utf8(regex.pattern);
  std::u32string done;  // The new pattern, so far
  std::string out;
  std::size_t copied = regex.whole.begin;
  std::size_t last_end = 0;
  for (const Edit& edit : edits_between(before, decode_utf8(pattern))) {
    done += before.substr(last_end, edit.start - last_end);
    // New text joins what stands before it, unless it replaces something.
    const std::size_t at = edit.start == edit.end && edit.start > 0
                               ? regex.spellings[edit.start - 1].end
                               : regex.spellings[edit.start].begin;
    const auto piece = std::ranges::find_if(
        regex.pieces, [&](const RegexInFile::Piece& each) { return at <= each.contents.end; });
    const auto text = typed_somehow(edit.text, piece->quoting, regex.dialect,
                                    host_of(language_id_).style, ends_in_class(done));
    if (!text) return std::nullopt;
    out += text_.slice({copied, at}) + *text;
    copied = at;
    for (std::size_t i = edit.start; i < edit.end; ++i) {
      out += text_.slice({copied, regex.spellings[i].begin});
      copied = regex.spellings[i].end;
    }
    done += edit.text;
    last_end = edit.end;
  }
  out += text_.slice({copied, regex.whole.end});

  protocol::Text edited = text_;
  edited.replace(text_.range_of(regex.whole), out);
  const Span whole{regex.whole.begin, regex.whole.begin + out.size()};
  for (const bool takes_any_text : {false, true}) {
    for (const RegexInFile& found :
         RegexFinder(edited, language_id_, host_).read(whole, takes_any_text, {})) {
      if (found.whole == whole && found.obstacle == regex.obstacle &&
          without_quoting_escapes(found.pattern) == without_quoting_escapes(pattern)) {
        return out;
      }
    }
  }
  return std::nullopt;
}

}  // namespace inferex::server
