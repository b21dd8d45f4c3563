// All that starts with a `(`.
#include <utility>

#include "engine/source/reader.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"

namespace inferex::source {
namespace {

/// PCRE2 takes 65,535. The names are searched one by one, which this keeps quick.
constexpr std::uint32_t max_groups = 5000;

std::string_view inline_letters(Dialect dialect) {
  switch (dialect) {
    case Dialect::python:
      return "aiLmsux";
    case Dialect::pcre:
    case Dialect::erlang:
      return "imsxnJUau";
    case Dialect::re2:
      return "imsU";
    case Dialect::rust:
      return "imsUuxR";
    case Dialect::java:
      return "idmsuxU";
    case Dialect::dotnet:
      return "imnsx";
    case Dialect::ruby:
      return "imxadu";
    case Dialect::icu:
      return "imswx";
    case Dialect::postgresql:
      return "cimnstx";
    default:
      return "imsx";
  }
}

bool is_name(std::string_view name) {
  const std::u32string text = decode_utf8(name);
  return !text.empty() && !chars::digit().contains(text[0]) &&
         std::ranges::all_of(
             text, [](char32_t c) { return c > 0x7F || c == '$' || chars::word().contains(c); });
}

}  // namespace

bool set_flag(Flags& flags, char32_t letter, bool on, Dialect dialect) {
  const bool java = dialect == Dialect::java;
  const bool postgresql = dialect == Dialect::postgresql;
  switch (letter) {
    case 'i':
      flags.ignore_case = on;
      break;
    case 'c':
      if (postgresql) flags.ignore_case = false;
      break;
    case 'm':
      (dialect == Dialect::ruby ? flags.dot_all : flags.multiline) = on;
      break;
    case 's':
      if (postgresql) flags.multiline = false;
      if (!postgresql && dialect != Dialect::ruby) flags.dot_all = on;
      break;
    case 'x':
      flags.verbose = on;
      break;
    case 'n':
      if (dialect != Dialect::ruby) (postgresql ? flags.multiline : flags.named_only) = on;
      break;
    case 'd':
      if (java) flags.unix_lines = on;
      break;
    case 'U':
      (java ? flags.unicode : flags.ungreedy) = on;
      break;
    case 'a':
      flags.ascii = on;
      flags.unicode = false;
      break;
    case 'u':
      (java ? flags.unicode_case : flags.unicode) = on;
      flags.ascii = !on && dialect == Dialect::rust;
      break;
    default:
      break;
  }
  return letter < 0x80 &&
         inline_letters(dialect).find(static_cast<char>(letter)) != std::string_view::npos;
}

Flags flags_of(std::string_view letters, Dialect dialect) {
  Flags flags;
  for (const char letter : letters) {
    // After a Ruby literal, `u` names an encoding.
    if (letter != 'u' || dialect != Dialect::ruby) set_flag(flags, letter, true, dialect);
    flags.sets |= letter == 'v' && dialect == Dialect::javascript;
    flags.strict_end |= letter == 'D';
  }
  flags.unicode |= flags.sets;
  return flags;
}

Node Reader::group() {
  const std::uint32_t start = at_++;
  if (peek() == '*' && (chars::upper().contains(peek(1)) || peek(1) == ':')) return verb(start);
  const auto opened = [&](Group which, const Feature& feature) {
    need(feature, start);
    Node node = made(Kind::group, start);
    node.group = which;
    return closed(std::move(node), which == Group::reset);
  };
  if (!take("?")) return flags_.named_only ? closed(made(Kind::group, start)) : capture(start, "");
  if (take(":")) return opened(Group::plain, features::plain_group);
  if (take(">")) return opened(Group::atomic, features::atomic_group);
  if (take("|")) return opened(Group::reset, features::branch_reset);
  if (take("~")) return opened(Group::absent, features::absence);
  if (auto look = lookaround(start)) return std::move(*look);
  if (take("(")) return conditional(start);
  for (const auto& [opening, closing, feature] : {std::tuple{"<", '>', &features::angle_name},
                                                  {"P<", '>', &features::python_name},
                                                  {"'", '\'', &features::quote_name}}) {
    if (!take(opening)) continue;
    std::string name = text_until(closing, start);
    need(*feature, start);
    if (dialect_ == Dialect::dotnet && name.find('-') != std::string::npos) {
      Node balancing = closed(made(Kind::group, start));
      return special(balancing.span.start, Special::outside, "a balancing group");
    }
    if (!is_name(name)) fail(start, "a bad group name, " + excerpt(name));
    return capture(start, std::move(name));
  }
  const bool refers = take("P=");
  const bool is_numbered = chars::digit().contains(peek(among(peek(), "+-") ? 1 : 0));
  if (refers || take("P>") || take("&") || is_numbered || sees("R)")) {
    const std::string target = text_until(')', start);
    need(refers ? features::python_reference : features::call, start);
    return pointer(refers ? Kind::reference : Kind::call, start,
                   target == "R" && !refers ? "0" : target);
  }
  if (take("{") || take("?{")) {
    for (int open = 1; open > 0 && !at_end(); ++at_) open += (peek() == '{') - (peek() == '}');
    if (!take(")")) fail(start, "a ( that is never closed");
    need(features::code, start);
    return special(start, Special::outside, "embedded code");
  }
  return flag_group(start);
}

Node Reader::closed(Node node, bool resets_numbers) {
  const Flags outer = std::exchange(flags_, node.flags);
  descend();
  node.children.push_back(alternation(resets_numbers));
  --depth_;
  flags_ = outer;
  if (!take(")")) throw SyntaxError("a ( that is never closed", node.span);
  node.span.end = at_;
  return node;
}

Node Reader::capture(std::uint32_t start, std::string name) {
  Node node = made(Kind::group, start);
  node.group = Group::capture;
  std::vector<std::string>& names = source_.group_names;
  const auto twin = name.empty() ? names.end() : std::ranges::find(names, name);
  const bool is_repeated = twin != names.end() && twin - names.begin() != captures_;
  if (is_repeated && !in(features::repeats_names)) note(start, "takes each group name only once");
  if (in({Dialect::java, Dialect::icu}) && name.find('_') != std::string::npos)
    note(start, "takes only letters and digits in a group's name");
  guessed_ |= !name.empty() && in({Dialect::dotnet, Dialect::ruby});
  if (dialect_ == Dialect::dotnet && hindsight_ != nullptr) {
    if (names.empty()) names = hindsight_->group_names;
    node.number = name.empty() ? ++captures_ : std::ranges::find(names, name) - names.begin() + 1;
  } else if (dialect_ == Dialect::dotnet && is_repeated) {
    node.number = twin - names.begin() + 1;
  } else {
    node.number = ++captures_;
    if (captures_ > max_groups)
      throw LimitError("the regex has over " + counted(max_groups, "group"));
    names.resize(std::max<std::size_t>(names.size(), captures_));
    if (!name.empty()) names[captures_ - 1] = name;
  }
  node.name = std::move(name);
  open_captures_.push_back(node.number);
  node = dialect_ == Dialect::vim ? vim_group(std::move(node)) : closed(std::move(node));
  open_captures_.pop_back();
  return node;
}

std::optional<Node> Reader::lookaround(std::uint32_t start) {
  for (const auto& [symbol, which] : {std::pair{"=", Group::ahead},
                                      {"!", Group::not_ahead},
                                      {"<=", Group::behind},
                                      {"<!", Group::not_behind}}) {
    if (!take(symbol)) continue;
    need(which >= Group::behind ? features::lookbehind : features::lookahead, start);
    Node node = made(Kind::group, start);
    node.group = which;
    node = closed(std::move(node));
    if (which >= Group::behind) check_lookbehind(node);
    return node;
  }
  return std::nullopt;
}

void Reader::check_lookbehind(const Node& node) {
  bool refers = false;
  walk(node, [&](const Node& part) { refers |= part.kind == Kind::reference; });
  if (refers) return;
  const auto varies = [](const Node& part) { return width(part).min != width(part).max; };
  if (dialect_ == Dialect::python && varies(node.body()))
    note(node.span.start, "needs a lookbehind of one fixed length");
  if (in({Dialect::pcre, Dialect::ruby}) && std::ranges::any_of(branches_of(node.body()), varies))
    note(node.span.start, "needs a fixed length for each branch of a lookbehind");
  if (dialect_ == Dialect::icu && width(node.body()).max == Regex::unbounded)
    note(node.span.start, "needs a bound on the length of a lookbehind");
}

Node Reader::conditional(std::uint32_t start) {
  need(features::conditional, start);
  const std::uint32_t test_start = at_ - 1;
  std::optional<Node> test = take("?") ? lookaround(test_start) : std::nullopt;
  if (test) {
    need(features::look_condition, test_start);
  } else {
    std::string target = text_until(')', start);
    std::erase_if(target, [](char c) { return among(c, "<>'"); });
    if (in({Dialect::pcre}) && (target == "DEFINE" || target == "R")) {
      test = special(test_start, Special::verb, target);
    } else {
      test = pointer(Kind::conditional, test_start, target);
      test->kind = Kind::reference;
    }
  }
  Node node = closed(made(Kind::conditional, start));
  Node body = std::move(node.children[0]);
  node.children[0] = std::move(*test);
  if (body.kind != Kind::alternation) {
    node.children.push_back(std::move(body));
    return node;
  }
  if (body.children.size() > 2) fail(start, "a conditional with more than two branches");
  std::ranges::move(body.children, std::back_inserter(node.children));
  return node;
}

Node Reader::flag_group(std::uint32_t start) {
  Flags flags = flags_;
  if (in({Dialect::pcre}) && take("^")) flags = {.ascii = flags.ascii, .unicode = flags.unicode};
  std::string lacking;
  for (bool on = true; !among(peek(), ":)"); ++at_) {
    if (at_end()) fail(start, "a ( that is never closed");
    if (peek() == '-' && on) {
      on = false;
    } else if (!among(peek(), "acdimnstuwxJLRU")) {
      ++at_;
      fail(start, "an unknown kind of group, " + typed_since(start));
    } else if (!set_flag(flags, peek(), on, dialect_)) {
      lacking = encode_utf8(text_.substr(at_, 1));
    }
  }
  const bool is_scoped = text_[at_++] == ':';
  const Feature& feature = is_scoped ? features::flag_group : features::inline_flags;
  need(feature, start);
  if (in(feature.dialects) && !lacking.empty()) note(start, "has no flag " + lacking);
  Node node = made(is_scoped ? Kind::group : Kind::mode, start);
  node.flags = flags;
  if (is_scoped) return closed(std::move(node));
  const auto is_skipped = [&](char32_t c) { return flags_.verbose && chars::space().contains(c); };
  if (!source_.comments.empty() && depth_ == 0 && source_.comments[0].start <= preamble_end_)
    preamble_end_ = std::max(preamble_end_, source_.comments.back().end);
  if (std::ranges::all_of(text_.substr(preamble_end_, start - preamble_end_), is_skipped)) {
    preamble_end_ = at_;
  } else {
    need(features::late_flags, start);
  }
  if (dialect_ == Dialect::python && typed_since(start).find('-') != std::string::npos)
    note(start, "turns a flag off only for a group, as in (?-i:…)");
  flags_ = flags;
  return node;
}

Node Reader::verb(std::uint32_t start) {
  ++at_;
  std::string name = text_until(')', start);
  need(features::verb, start);
  if (name == "UCP") flags_.unicode = true;
  if (name == "UCP" || name.starts_with("UTF") || name.starts_with("NO_") ||
      name.starts_with("LIMIT_"))
    return made(Kind::mode, start);
  const std::string word = name.substr(0, name.find(':'));
  for (const char* known : {"", "MARK", "ACCEPT", "FAIL", "F", "COMMIT", "PRUNE", "SKIP", "THEN"}) {
    if (word == known) return special(start, Special::verb, std::move(name));
  }
  return special(start, Special::outside, "an option of the engine");
}

Node Reader::pointer(Kind kind, std::uint32_t start, const std::string& target) {
  Node node = made(kind, start);
  guessed_ = true;
  if (hindsight_ == nullptr) return node;
  const std::vector<std::string>& names = hindsight_->group_names;
  const std::size_t sign = !target.empty() && among(target[0], "+-") ? 1 : 0;
  constexpr std::size_t max_digits = 9;
  std::int64_t number = -1;
  if (target.size() > sign && target.size() <= max_digits &&
      target.find_first_not_of("0123456789", sign) == std::string::npos) {
    number = std::stoi(target);
    if (sign > 0) number += captures_ + (number < 0 ? 1 : 0);
  } else if (!target.empty()) {
    node.name = target;
    number = std::ranges::find(names, target) - names.begin() + 1;
  }
  if (number < (kind == Kind::call ? 0 : 1) || number > std::ssize(names))
    fail(start, "a reference to a group that is not there, " + typed_since(start));
  node.number = static_cast<std::uint32_t>(number);
  const bool is_early = node.number > captures_ ||
                        std::ranges::find(open_captures_, node.number) != open_captures_.end();
  // Vim matches a lookbehind after what follows it.
  const bool is_vim_forward = dialect_ == Dialect::vim && at_ > vim_last_lookbehind_;
  if (kind == Kind::reference && is_early &&
      (is_vim_forward || in({Dialect::python, Dialect::ere, Dialect::postgresql}))) {
    note(start, "cannot refer to a group before its end");
  }
  return node;
}

std::string Reader::text_until(char closing, std::uint32_t start) {
  const std::size_t end = text_.find(static_cast<char32_t>(closing), at_);
  if (end == std::u32string_view::npos)
    fail(start, "a " + typed_since(start) + " with no " + closing + " after it");
  std::string text = encode_utf8(text_.substr(at_, end - at_));
  at_ = static_cast<std::uint32_t>(end) + 1;
  return text;
}

}  // namespace inferex::source
