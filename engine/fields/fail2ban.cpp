// A filter bans whoever it matches, and an attacker chooses part of each line. So what says that
// the attempt failed is held to the samples, and what the attacker chooses is freed.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "engine/automata/matcher.h"
#include "engine/fields/log_parsers.h"
#include "engine/lines/grouping/bytes.h"
#include "engine/lines/grouping/vocabulary.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"
#include "engine/template/captures.h"
#include "engine/template/tokens.h"
#include "engine/template/words.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

constexpr std::string_view outcome_fields =
    " status level severity process result action event method code errno error ok outcome "
    "rc res state success ";
/// These two keep the start that their values share.
constexpr std::string_view path_fields = " path url uri request ";
constexpr std::string_view message_fields = " request message msg text reason ";
constexpr std::string_view user_fields = " user username userName login account acct ";
/// What else an attacker chooses, or another machine has otherwise.
constexpr std::string_view chosen_fields = " host hostname ruser helo agent referrer referer ";
constexpr std::string_view client_fields =
    " client clientIp cIp fromIp rip rhost remote remoteAddr remoteIp src srcIp source sourceIp "
    "peer ";
constexpr std::string_view server_fields =
    " dst dstIp dest destination lip local server serverIp sIp toIp upstream ";
constexpr std::size_t values_checked = 20;

/// The forms of timestamp that fail2ban finds with no `datepattern`.
constexpr std::string_view known_timestamp =
    R"((?:\d{4}[-/.]\d\d[-/.]\d\d(?:T|  ?)|\d{8}(?:T| )|\d\d[-/]\w{2,3}[-/]\d{4}[ :]|\d{6}  ?)"
    R"(|(?:[A-Z][a-z]{2} )?[A-Z][a-z]{2} +\d\d?(?:,? \d{4})? )\d\d?:?\d\d:?\d\d.*)";
/// Those of which it cuts out every character.
constexpr std::string_view wholly_cut =
    R"(\d{4}[-/.]\d\d[-/.]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,6})?(?: ?(?:Z|UTC|GMT|[+-][01]\d:?\d\d))?)"
    R"(|\d\d[-/][A-Z][a-z]{2}[-/]\d{4}[ :]\d\d:\d\d:\d\d(?:\.\d{1,6})?(?: [+-][01]\d{3})?)"
    R"(|(?:[A-Z][a-z]{2} )?[A-Z][a-z]{2} +\d\d? \d\d:\d\d:\d\d(?:\.\d{1,6})?(?: \d{4})?)";
/// These two count only at the start of a line.
constexpr std::string_view leading_timestamp = R"(\d\d:\d\d:\d\d|1\d{9}(?:\d{3}|\.\d{3,6})?)";
constexpr std::string_view address_pattern =
    R"((?:::ffff:)?\d{1,3}(?:\.\d{1,3}){3}|[0-9a-fA-F:]*::[0-9a-fA-F:]*|(?:[0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]{1,4})";

bool all_match(const std::vector<std::string>& values, std::string_view pattern) {
  Matcher matcher(parse_regex(pattern));
  return !values.empty() && std::ranges::all_of(values, [&](std::string_view value) {
    return matcher.matches(value);
  });
}

/// `secondStatus` is a status too.
bool is_named(const Regex& capture, std::string_view names) {
  const std::string_view name = capture.name();
  const std::size_t last = name.find_last_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return is_listed(name, names) || (last != std::string_view::npos &&
                                    is_listed(camel_case(decode_utf8(name.substr(last))), names));
}

std::vector<std::string> some_values(const Grouped& grouped, const Regex& capture) {
  return grouped.values_of(capture, grouped.options().samples, values_checked);
}

/// How likely it is to hold the client's address; 0 if it holds no address.
int claim_to_be_host(const Grouped& grouped, const Regex& capture) {
  constexpr int chosen = 9;
  constexpr int plain = 3;
  if (capture.name() == "HOST") return chosen;
  const std::vector<std::string> values = some_values(grouped, capture);
  const bool names_client = is_listed(capture.name(), client_fields);
  if (!all_match(values, address_pattern) &&
      !(names_client && all_match(values, R"([\w:-]*[.:][\w.:-]+)")))
    return 0;
  return plain + (names_client ? 2 : 0) - (is_listed(capture.name(), server_fields) ? 2 : 0) +
         (values.size() > 1 ? 1 : 0);
}

/// fail2ban takes one `<HOST>` in a regex, so each branch with an address becomes a regex.
std::vector<Regex> forms_of(const Regex& regex, const std::vector<Regex>& addresses) {
  const auto holds_address = [&](const Regex& part) {
    const std::vector<Regex> captures = captures_in(part);
    return std::ranges::find_first_of(captures, addresses) != captures.end();
  };
  const auto factors = factors_of(regex);
  const auto choice = std::ranges::find_if(factors, holds_address);
  if (choice == factors.end() || choice->kind() != Regex::Kind::either) return {regex};
  std::vector<Regex> forms;
  for (const Regex& branch : choice->children()) {
    const Regex form = Regex::concat(
        {concat_of({factors.begin(), choice}), branch, concat_of({choice + 1, factors.end()})});
    std::ranges::copy(forms_of(form, addresses), std::back_inserter(forms));
  }
  return forms;
}

/// Whether the text has a word such as "failed" or "ok".
bool tells_outcome(std::string_view text) {
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = grouping::end_of_run(text, at, grouping::is_letter);
    const grouping::Meaning meaning = grouping::meaning_of(text.substr(at, end - at));
    if (meaning == grouping::Meaning::event || meaning == grouping::Meaning::truth) return true;
  }
  return false;
}

/// False if the values share no word at their start.
bool keep_shared_start(Grouped& grouped, const Regex& capture,
                       const std::vector<std::string>& values) {
  std::string_view start = values[0];
  for (const std::string& value : values)
    start = {start.begin(), std::ranges::mismatch(start, value).in1};
  if (std::ranges::count(values, start) == 0)
    start = start.substr(0, start.find_last_of(" /?=:-") + 1);
  if (start.size() < 2) return false;
  const Regex rest = normal_form(Regex::optional(capture.body()));
  grouped.replace(capture,
                  Regex::capture(std::string(capture.name()),
                                 Regex::concat({Regex::literal(decode_utf8(start)), rest})));
  return true;
}

/// The paths that were asked for, with any query.
void keep_routes(Grouped& grouped, const Regex& capture, const std::vector<std::string>& values) {
  std::vector<Regex> routes;
  routes.reserve(values.size());
  for (const std::string& value : values)
    routes.push_back(Regex::literal(decode_utf8(value.substr(0, value.find('?')))));
  const Regex any = Regex::concat({Regex::either(routes), parse_regex(R"((?:\?\S*)?)")});
  grouped.replace(capture, Regex::capture(std::string(capture.name()), any));
}

bool shows_http_errors(const Grouped& grouped) {
  return std::ranges::any_of(captures_in(grouped.regex()), [&](const Regex& capture) {
    return is_named(capture, " status ") && all_match(some_values(grouped, capture), R"([45]\d\d)");
  });
}

/// What became of a field: it bears on no ban, it is held to the samples, or it could not be.
enum class Hold : std::uint8_t { idle, held, open };
using Holds = std::map<std::string, Hold>;

/// Holds a field to the samples if it may be what tells a failure from a success.
Hold hold(Grouped& grouped, const Regex& capture) {
  const std::vector<std::string> values =
      grouped.values_of(capture, grouped.options().samples, values_checked + 1);
  const bool is_path = is_named(capture, path_fields) && all_match(values, R"(/\S*)");
  const bool is_constant = values.size() == 1 && all_match(values, R"(\D*[A-Za-z]\D*)");
  const bool is_outcome = is_named(capture, outcome_fields) || (is_constant && !is_path);
  if (values.empty() || (!is_outcome && !is_path && !is_named(capture, message_fields) &&
                         !std::ranges::all_of(values, tells_outcome))) {
    // It may say what happened, in words that are not known here.
    return all_match(values, R"(\p{L}+)") ? Hold::open : Hold::idle;
  }
  const bool are_few = values.size() <= values_checked;
  if (!is_outcome && are_few && keep_shared_start(grouped, capture, values)) return Hold::held;
  // A scanner's next path is a new one, and its status shows that it failed.
  if (is_path && shows_http_errors(grouped)) return Hold::idle;
  if (!is_path) return grouped.pin(capture) ? Hold::held : Hold::open;
  if (are_few) keep_routes(grouped, capture, values);
  return are_few ? Hold::held : Hold::open;
}

void fit_to_attacks(Grouped& grouped, const Regex& host, Holds& holds) {
  for (const Regex& capture : captures_in(grouped.regex())) {
    if (capture == host || grouped.is_settled(capture)) continue;
    if (is_named(capture, user_fields) || is_named(capture, chosen_fields)) {
      grouped.free(capture);
    } else {
      holds.emplace(capture.name(), hold(grouped, capture));
    }
  }
}

std::string names_of(const Holds& holds, Hold wanted) {
  std::string names;
  for (const auto& [name, state] : holds) {
    if (state == wanted) names += (names.empty() ? "" : ", ") + name;
  }
  return names;
}

/// Takes out the first timestamp that fail2ban knows, and says whether there was one.
bool cut_timestamp(Grouped& grouped) {
  for (const Regex& capture : captures_in(grouped.regex())) {
    const std::vector<std::string> values = some_values(grouped, capture);
    const bool leads = factors_of(grouped.regex()).front() == capture;
    if (all_match(values, wholly_cut) || (leads && all_match(values, leading_timestamp))) {
      grouped.replace(capture, Regex());
    } else if (all_match(values, known_timestamp)) {
      // What it leaves, such as nanoseconds or the name of a zone.
      grouped.replace(capture, parse_regex(R"(\S*(?: [A-Z]{2,5}| [+-]\d{4})?)"));
    } else {
      continue;
    }
    return true;
  }
  return false;
}

/// In a filter's file, `%` starts a substitution, `<word>` a tag, and ` ;` a comment. The tags that
/// are meant come with the control character SOH for their `<`, which the printer never writes.
std::string escaped_for_filter(std::string_view pattern) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    const std::string_view rest = pattern.substr(i + 1);
    const bool starts_tag = c == '<' && rest.find('>') < rest.find_first_of(" \\[(\x01");
    if (c == '%' || starts_tag || (c == ';' && text.ends_with(' '))) {
      text += c == '%' ? "\\x25" : starts_tag ? "\\x3c" : "\\x3b";
    } else {
      text += c == '\x01' ? '<' : c;
    }
  }
  return text;
}

std::string failregex(const Grouped& form, const Regex& host) {
  bool has_user = false;
  std::string text = form.print_with(Dialect::python, [&](const Regex& capture) -> std::string {
    if (capture.name() == host.name()) return "\x01HOST>";
    const std::string body = form.print_body(capture, Dialect::python);
    if (is_named(capture, user_fields) && !std::exchange(has_user, true)) {
      return "\x01"
             "F-USER>" +
             body + "\x01/F-USER>";
    }
    return capture.body().kind() == Regex::Kind::either ? "(?:" + body + ")" : body;
  });
  // Lines from the journal start with no timestamp, and so with no space.
  if (text.starts_with(' ')) {
    text = "\\s*" + text.substr(text.starts_with(" +") || text.starts_with(" *")   ? 2
                                : text.starts_with(" {") || text.starts_with(" ?") ? 0
                                                                                   : 1);
  }
  return "^" + escaped_for_filter(text) + "$";
}

}  // namespace

Export for_fail2ban(const Grouped& grouped) {
  std::vector<Regex> addresses = captures_in(grouped.regex());
  std::erase_if(addresses,
                [&](const Regex& capture) { return claim_to_be_host(grouped, capture) == 0; });
  if (addresses.empty()) {
    throw InputError(
        "fail2ban needs the client's address, and no field holds one. Select lines of "
        "one kind, or rename a field to HOST");
  }
  Export result;
  Holds holds;
  const auto add_note = [&](const std::string& note) {
    if (std::ranges::count(result.notes, note) == 0) result.notes.push_back(note);
  };
  for (const Regex& regex : forms_of(grouped.regex(), addresses)) {
    std::vector<Regex> hosts = captures_in(regex);
    std::erase_if(
        hosts, [&](const Regex& capture) { return std::ranges::count(addresses, capture) == 0; });
    if (hosts.empty()) {
      add_note("The lines that hold no address are not matched.");
      continue;
    }
    const Regex host = std::ranges::max(
        hosts, {}, [&](const Regex& capture) { return claim_to_be_host(grouped, capture); });
    if (hosts.size() > 1 && host.name() != "HOST") {
      add_note("<HOST> is the field " + excerpt(host.name()) +
               ". To ban another, rename that one to HOST.");
    }
    Grouped form = grouped.with_regex(regex);
    fit_to_attacks(form, host, holds);
    if (!cut_timestamp(form)) {
      add_note(
          "These lines have no timestamp that fail2ban knows, so give the filter a datepattern, "
          "such as {NONE}.");
    }
    result.text += (result.text.empty() ? "" : "\n") + failregex(form, host);
  }
  if (const std::string names = names_of(holds, Hold::held); !names.empty())
    add_note("Held to the samples: " + names + ". Free a field to match more.");
  if (const std::string names = names_of(holds, Hold::open); !names.empty())
    add_note("Any value matches in: " + names + ". Pin any that tells a failure from a success.");
  return result;
}

}  // namespace inferex
