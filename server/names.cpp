#include "server/names.h"

#include <string>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"

namespace inferex::server {
namespace {

[[noreturn]] void reject(const std::string& what, std::string_view name, const std::string& valid) {
  throw InputError("unknown " + what + " " + excerpt(name) + "; use one of " + valid);
}

template <class Enum>
std::string names_of(std::span<const Enum> values) {
  std::string names;
  for (const Enum value : values) names.append(names.empty() ? "" : ", ").append(name_of(value));
  return names;
}

}  // namespace

Dialect parse_dialect(std::string_view name) {
  if (const auto dialect = dialect_named(name)) return *dialect;
  reject("dialect", name, names_of(all_dialects()));
}

Dialect dialect_or_language(std::string_view name) {
  return !dialect_named(name) && literal_style_named(name) ? parse_literal(name).dialect
                                                           : parse_dialect(name);
}

Grammar parse_grammar(std::string_view name) {
  if (name == "full") return Grammar::full;
  if (name == "paper") return Grammar::paper;
  reject("grammar", name, "full, paper");
}

LogParser parse_log_parser(std::string_view name) {
  if (name == "fail2ban") return LogParser::fail2ban;
  if (name == "grok") return LogParser::grok;
  throw InputError("unknown log parser " + excerpt(name) + "; use fail2ban or grok");
}

Search parse_search(std::string_view name) {
  if (name == "auto") return Search::automatic;
  if (name == "beam") return Search::beam;
  if (name == "astar") return Search::astar;
  if (name == "vsa") return Search::vsa;
  reject("search", name, "auto, beam, astar, vsa");
}

Host parse_literal(std::string_view name) {
  const Host host = host_of(name);
  if (const auto style = literal_style_named(name)) return {host.dialect, *style};
  if (host.style != LiteralStyle::bare) return host;
  reject("literal", name, names_of(all_literal_styles()));
}

Host HostChoice::applied_to(Host host) const {
  if (literal) host = literal->style == LiteralStyle::bare ? Host{host.dialect} : *literal;
  if (dialect) host = {*dialect, host.style};
  return host;
}

}  // namespace inferex::server
