#include "server/host/placement.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "server/host/context.h"
#include "server/host/unicode_mode.h"
#include "server/host/usage.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

using Frame = Notation::Frame;
using Kind = Token::Kind;

/// Enough for `\N{...}` with most names, and for any escape of a number.
constexpr std::size_t longest_escape = 40;

Placement refused(std::string reason) { return {.refusal = std::move(reason)}; }

bool covers(Span outer, Span inner) { return outer.begin <= inner.begin && inner.end <= outer.end; }

bool takes_text(const Token& token) {
  return token.kind == Kind::string || token.kind == Kind::attribute || token.kind == Kind::regex;
}

bool is_made_of(std::string_view text, std::string_view characters) {
  return std::all_of(text.begin(), text.end(),
                     [&](char c) { return is_space(c) || is_one_of(c, characters); });
}

/// Whether the text ends inside an escape such as `\x4`, or before the end of `\\`.
bool ends_inside_escape(std::string_view text, char escape) {
  const std::size_t last = text.rfind(escape);
  if (last == npos || text.size() - last > longest_escape) return false;
  const std::size_t run = last - (text.find_last_not_of(escape, last) + 1) + 1;
  if (run % 2 == 0) return false;
  const std::string_view tail = text.substr(last + 1);
  if (tail.empty()) return true;
  if (tail.size() > 1 && tail[1] == '{') return !contains(tail, "}");
  const std::size_t digits = tail[0] == 'U' ? 8 : tail[0] == 'u' ? 4 : 2;
  return (is_one_of(tail[0], "xuUNcpP") || is_digit(tail[0])) && tail.size() <= digits;
}

/// Whether the text may end inside something like `$a[0]`, `${a:-b c}` or `&amp;`.
bool ends_inside_variable(std::string_view text, const Quote& quote) {
  if (quote.escapes == Escapes::entities) {
    return is_one_of(text[text.size() - std::min(text.size(), last_word(text).size() + 1)], "&#");
  }
  const std::size_t mark = text.find_last_of(quote.specials);
  if (mark == npos || (mark > 0 && text[mark - 1] == '\\')) return false;
  const std::string_view tail = text.substr(mark + 1);
  if (text[mark] == '`') return std::count(text.begin(), text.end(), '`') % 2 == 1;
  if (tail.starts_with('{') || (mark > 0 && text[mark - 1] == '{')) return !contains(tail, "}");
  return tail.find_first_of(" \n") == npos;
}

}  // namespace

Placement Placer::below(std::size_t offset, std::string_view indentation) const {
  std::size_t end = lexed_.skeleton.find('\n', offset);
  if (end == npos) end = lexed_.skeleton.rfind('\n', offset);
  if (end == npos) return refused("no line here could hold the regex without changing a value");
  while (must_stay_with_next_line(lexed_, end) && lexed_.skeleton.find('\n', end + 1) != npos) {
    end = lexed_.skeleton.find('\n', end + 1);
  }
  if (contains(lexed_.slice({lexed_.line_start(end), end}), "\n") || end < offset) {
    indentation = lexed_.indentation_at(end);
  }
  if (end > 0 && lexed_.text[end - 1] == '\r') --end;
  return own_line({end, end}, "\n", indentation);
}

Placement Placer::own_line(Span span, std::string lead, std::string_view indentation) const {
  if (!lead.empty() && !notation_.comments_start_lines) lead += indentation;
  if (!has_own_literal_ || !allows_lone_literal(lexed_, span.begin, indentation)) {
    return as_comment(span, std::move(lead));
  }
  const bool needs_end = notation_.statements == Notation::Statements::ended_by_semicolons &&
                         !lexed_.code_before(span.begin).empty();
  return {span, std::move(lead), needs_end ? ";" : ""};
}

Placement Placer::as_comment(Span span, std::string lead) const {
  if (lexed_.is_markup(span.begin)) return {span, lead + "<!-- ", " -->", {.forbidden = "--"}};
  std::string_view markers = notation_.line_comments;
  if (!markers.empty()) return in_line_comment(span, lead.append(take_line(markers, ' ')) + ' ');
  const auto [open, close] = notation_.block_comment;
  if (open.empty()) return refused("this language has no comments, so the regex would be a value");
  return {
      span, lead.append(open) + ' ', ' ' + std::string(close), {.forbidden = std::string(close)}};
}

Placement Placer::as_value(Span span, std::string lead) const {
  Placement place{span, std::move(lead)};
  if (notation_.frame == Frame::markup) {
    place.quoting.forbidden = "</script";
    place.language_id = "javascript";
  }
  return place;
}

Placement Placer::in_line_comment(Span span, std::string lead) const {
  Placement place = as_value(span, std::move(lead));
  if (notation_.frame == Frame::php) place.quoting.forbidden = "?>";
  return place;
}

Placement Placer::in_comment(const Token& comment, Span span) const {
  // Without spaces, its ends could join their neighbours into a marker such as `*/`.
  Placement place = in_line_comment(span, is_space(lexed_.text[span.begin - 1]) ? "" : " ");
  if (comment.kind == Kind::line_comment) return place;
  if (!is_space(lexed_.text[span.end])) place.suffix = " ";
  std::string& forbidden = place.quoting.forbidden;
  forbidden = trim(lexed_.slice({comment.contents().end, comment.whole.end}));
  if (notation_.comments_nest) forbidden.append(" ").append(trim(notation_.block_comment.open));
  if (lexed_.is_markup(span.begin)) {
    forbidden = "--";
    place.language_id = {};
  }
  return place;
}

Placement Placer::in_quotes(const Token& string, Span span) const {
  const Span contents = string.contents();
  const std::string_view before = lexed_.slice({contents.begin, span.begin});
  const bool is_whole = span == contents;
  const bool is_string = string.kind == Kind::string;
  Placement place = as_value(is_whole ? string.whole : span, "");
  Quoting& quoting = place.quoting;
  quoting.quote = string.quote;
  quoting.open = lexed_.slice({string.whole.begin, contents.begin});
  quoting.close = lexed_.slice({contents.end, string.whole.end});
  quoting.is_fragment = !is_whole;
  quoting.delimiter = delimiter_in(lexed_, string, span.begin);
  const std::string_view delimiter(&quoting.delimiter, 1);
  std::string_view after = lexed_.slice({span.end, contents.end});
  const bool fills_delimiters =
      before == delimiter && consume(after, delimiter) && after == first_word(after);
  quoting.joins_a_pattern = !is_whole && !fills_delimiters;
  quoting.has_free_spacing = has_free_spacing(lexed_, string);
  // A regex literal has its own flags, so it can stand in only for a call's one argument.
  quoting.may_requote = is_whole && is_string && has_own_literal_ && !string.quote.has_own_type &&
                        !quoting.has_free_spacing &&
                        (!notation_.has_jsx || (takes_pattern(lexed_, string.whole.begin) &&
                                                lexed_.code_after(string.whole.end)[0] == ')'));
  if (quoting.may_requote && notation_.literal_adds_to_pattern) quoting.quote.reset();
  if (!notation_.not_in_strings.empty()) quoting.forbidden = notation_.not_in_strings;
  if (string.kind == Kind::attribute) {
    const std::string_view name = lexed_.slice({0, string.whole.begin});
    place.language_id = name.ends_with("pattern=") ? "html" : "";
  }
  return fitted_to_unicode_mode(lexed_, string, std::move(place));
}

const Token* Placer::token_around(Span span) const {
  for (const Token& token : lexed_.tokens) {
    const auto holds = [&](Span run) { return covers(run, span); };
    if (std::any_of(token.runs.begin(), token.runs.end(), holds)) return &token;
  }
  return nullptr;
}

bool Placer::can_cut(const Token& string, std::size_t offset) const {
  const Quote& quote = string.quote;
  if (names_a_module(lexed_, string.whole.begin)) return false;
  // The language checks a regex literal, and only at its ends is a pattern sure to be legal.
  const Span contents = string.contents();
  if (string.kind == Kind::regex && !is_made_of(lexed_.slice({contents.begin, offset}), "^") &&
      !is_made_of(lexed_.slice({offset, contents.end}), "$")) {
    return false;
  }
  const auto run = std::find_if(string.runs.begin(), string.runs.end(),
                                [&](Span each) { return offset <= each.end; });
  const std::string_view before = lexed_.slice({run->begin, offset});
  if (before.empty()) return true;
  if (ends_inside_variable(before, quote)) return false;
  // Between two characters that stand for one.
  if (before.back() == lexed_.text[offset] &&
      (is_one_of(before.back(), quote.doubles) || is_one_of(before.back(), "\"'"))) {
    return false;
  }
  if (quote.escapes == Escapes::backtick) return !ends_inside_escape(before, '`');
  return (quote.escapes != Escapes::backslash && quote.escapes != Escapes::quote_only &&
          quote.escapes != Escapes::kept) ||
         !ends_inside_escape(before, '\\');
}

std::optional<Placement> Placer::in_empty_literal(std::size_t offset) const {
  for (const Token& token : lexed_.tokens) {
    if (takes_text(token) && token.contents().empty() && token.whole.begin <= offset &&
        offset < token.whole.end) {
      return in_quotes(token, token.contents());
    }
    // Two slashes are how a regex literal starts out, though they read as a comment.
    const Span slashes{token.whole.begin, token.whole.begin + 2};
    if (token.kind == Kind::line_comment && offset <= slashes.end &&
        is_empty_regex(lexed_, token.whole)) {
      return in_empty_regex(slashes);
    }
  }
  return std::nullopt;
}

Placement Placer::in_empty_regex(Span slashes) const {
  const std::string_view flags = first_word(lexed_.slice({slashes.end, lexed_.text.size()}));
  const Span gap{slashes.begin + 1, slashes.begin + 1};
  const Token regex{
      Kind::regex, {slashes.begin, slashes.end + flags.size()}, {gap}, {.escapes = Escapes::kept}};
  // Our literal might bring a second `u`.
  Placement place = contains(flags, "u") ? in_quotes(regex, gap) : as_value(slashes, "");
  if (slash_would_divide(lexed_, slashes.begin)) place.prefix = ";";
  return place;
}

Placement Placer::at_cursor(std::size_t offset, bool insists) const {
  if (auto place = in_empty_literal(offset)) return fitted_to_command(lexed_, std::move(*place));
  const Span cursor{offset, offset};
  const Token* token = token_around(cursor);
  if (token != nullptr && takes_text(*token) && can_cut(*token, offset) &&
      (insists || takes_pattern(lexed_, token->whole.begin))) {
    return fitted_to_command(lexed_, in_quotes(*token, cursor));
  }
  if (token != nullptr && token->is_comment() && insists) return in_comment(*token, cursor);
  const auto holds_cursor = [&](const Token& each) {
    return each.runs.size() == 1 && each.whole.begin < offset && offset < each.whole.end;
  };
  if (token != nullptr || std::any_of(lexed_.tokens.begin(), lexed_.tokens.end(), holds_cursor)) {
    return below(offset, lexed_.indentation_at(offset));
  }
  // In a modal editor the cursor is on a character, and cannot go past the last.
  const char under = lexed_.text[offset];
  if ((is_one_of(under, "=:~") && lexed_.ends_line(offset + 1)) ||
      (under == '(' && lacks_value(lexed_, offset + 1))) {
    ++offset;
  }
  if (command_lacks_pattern(lexed_, offset)) {
    return fitted_to_command(lexed_, after_operator(offset));
  }
  const bool takes_value = !lexed_.is_markup(offset) &&
                           (lacks_value(lexed_, offset) ||
                            (insists && has_own_literal_ && has_room_for_value(lexed_, offset)));
  return takes_value ? fitted_to_command(lexed_, after_operator(offset)) : on_or_below_line(offset);
}

Placement Placer::after_operator(std::size_t offset) const {
  const std::string_view before = lexed_.code_before(offset);
  const std::size_t end = before.size();
  if (end <= lexed_.line_start(offset)) return as_value({offset, offset}, "");
  // The spacing follows the operator's: a shell's `x=` takes none.
  const std::size_t mark = before.find_last_not_of("=:<>~!-");
  const bool is_spaced =
      !is_one_of(before.back(), "=~>([") || (mark != npos && is_space(before[mark]));
  // A comment keeps the space before it.
  const bool has_space =
      lexed_.text[end] == ' ' && lexed_.text[end + 1] == lexed_.skeleton[end + 1];
  if (is_spaced && has_space) return as_value({end + 1, end + 1}, "");
  return as_value({end, end}, is_spaced ? " " : "");
}

Placement Placer::on_or_below_line(std::size_t offset) const {
  const std::size_t start = lexed_.line_start(offset);
  const std::size_t end = std::min(lexed_.skeleton.find('\n', offset), lexed_.text.size());
  const std::string_view line = lexed_.slice({start, end});
  const std::string_view indentation = lexed_.indentation_at(offset);
  if (!is_blank(line) || contains(line, "\n")) return below(offset, indentation);
  const Span blank{start, start + indentation.size()};
  // Further in, a comment could join the block scalar above it.
  if (notation_.frame == Frame::yaml) {
    return as_comment(blank, std::string(lexed_.indentation_at(lexed_.code_before(offset).size())));
  }
  return notation_.comments_start_lines ? as_comment(blank, "")
                                        : own_line({blank.end, blank.end}, "", indentation);
}

Placement Placer::instead_of(Span span, Selected selected) const {
  const Token* around = token_around(span);
  if (around != nullptr && takes_text(*around) && span != around->contents()) {
    if (can_cut(*around, span.begin) && can_cut(*around, span.end)) {
      return fitted_to_command(lexed_, in_quotes(*around, span));
    }
    return refused("the selection cuts into an escape, a variable, a name or a regex");
  }
  std::vector<const Token*> tokens;
  std::vector<const Token*> strings;
  for (const Token& token : lexed_.tokens) {
    if (token.whole.end <= span.begin || token.whole.begin >= span.end) continue;
    if (token.runs.size() > 1 && !covers(span, token.whole) && around != &token) continue;
    tokens.push_back(&token);
    if (!token.is_comment()) strings.push_back(&token);
  }
  const std::string_view code = std::string_view(lexed_.skeleton).substr(span.begin, span.size());
  if (!tokens.empty() && strings.empty() && is_blank(code)) {
    return instead_of_comments(*tokens.front(), *tokens.back(), span);
  }
  const auto is_selected_string = [&](const Token* token) {
    return token->kind != Kind::other && token->runs.size() == 1 && covers(span, token->contents());
  };
  if (!strings.empty() && std::all_of(strings.begin(), strings.end(), is_selected_string) &&
      (selected == Selected::strings || is_made_of(code, "\",-"))) {
    return fitted_to_command(lexed_, instead_of_strings(*strings.front(), *strings.back()));
  }
  if (tokens.empty() && selected == Selected::data && !contains(code, "\"")) {
    if (lexed_.is_markup(span.begin)) return refused("the selection is part of the page's text");
    if (has_own_literal_ && is_plain_value(lexed_, span)) return as_value(span, "");
    const std::size_t line = lexed_.line_start(span.begin);
    if (is_blank(lexed_.slice({line, span.begin})) && lexed_.ends_line(span.end)) {
      return as_comment(span, "");
    }
  }
  return refused(
      "the selection is not whole strings, comments or pasted samples, so replacing it "
      "could break the code");
}

Placement Placer::instead_of_comments(const Token& first, const Token& last, Span span) const {
  const bool takes_marker = span.begin < first.contents().begin;
  const bool takes_end = span.end >= last.whole.end;
  if (&first == &last && !takes_marker && span.end <= last.contents().end) {
    return in_comment(first, span);
  }
  if (first.kind == Kind::line_comment && last.kind == Kind::line_comment) {
    if (!takes_marker) return in_comment(first, span);
  } else if (span.begin > first.whole.begin || !takes_end || !lexed_.ends_line(span.end)) {
    return refused("the selection holds only part of a comment");
  }
  span.begin = first.whole.begin;
  const std::string_view lead = lexed_.slice({lexed_.line_start(span.begin), span.begin});
  return is_blank(lead) && takes_end ? own_line(span, "", lead) : as_comment(span, "");
}

Placement Placer::instead_of_strings(const Token& first, const Token& last) const {
  const Span span{first.whole.begin, last.whole.end};
  const bool is_yaml = notation_.frame == Frame::yaml;
  const std::string_view code = std::string_view(lexed_.skeleton).substr(span.begin, span.size());
  const std::string_view after = lexed_.code_after(span.end);
  if (&first != &last && (!is_made_of(code, is_yaml ? "\",-" : "\",") ||
                          lexed_.code_before(span.begin).ends_with(':') || after.starts_with(':') ||
                          after.starts_with('='))) {
    return refused("the selected strings are not one list");
  }
  if (names_a_module(lexed_, span.begin)) return refused("the string is the name of a module");
  const bool takes_literal =
      first.kind == Kind::unquoted ||
      (first.kind != Kind::attribute && has_own_literal_ && !first.quote.has_own_type &&
       is_plain_value(lexed_, span) && !takes_pattern(lexed_, span.begin));
  if (first.kind == Kind::unquoted && !has_own_literal_) {
    return refused("a regex needs quotes here, and the setting \"literal\" takes them away");
  }
  Placement place = takes_literal ? as_value(span, "") : in_quotes(first, first.contents());
  place.span = span;
  if (&first != &last) place.with_unicode_mode.reset();
  // The comments between the strings stay, above the regex.
  const std::string line_break =
      '\n' + std::string(is_yaml ? span.begin - lexed_.line_start(span.begin) : 0, ' ') +
      std::string(is_yaml ? "" : lexed_.indentation_at(last.whole.begin));
  for (const Token& token : lexed_.tokens) {
    if (!token.is_comment() || !covers(span, token.whole)) continue;
    place.prefix.append(lexed_.slice(token.whole));
    place.prefix += token.kind == Kind::line_comment ? line_break : " ";
  }
  return place;
}

}  // namespace inferex::server
