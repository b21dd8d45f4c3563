#include "server/lsp/pairing.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/text/errors.h"
#include "protocol/printable.h"
#include "server/lsp/selection.h"
#include "server/lsp/session.h"

namespace inferex::server {
namespace {

using protocol::Span;

/// How far from a selection, in bytes, a menu looks for a regex, and how far a request does.
constexpr std::size_t menu_reach = 1536;
constexpr std::size_t request_reach = std::size_t{256} << 10;
/// How far an edit may have moved the regex that the cursor was on.
constexpr std::size_t visited_reach = 256;
/// Lines between a selection and a regex that still stands beside it.
constexpr std::size_t lines_beside = 2;
constexpr std::size_t most_listed = 100;
constexpr std::size_t longest_listed = 200;

std::shared_ptr<const Snapshot> snapshot_of(const Session& session, std::string_view uri,
                                            const Document& document) {
  return std::make_shared<const Snapshot>(
      Snapshot{std::string(uri), document.text, document.language_id,
               session.settings.style_for(document.language_id).host, document.version.value_or(0),
               document.revision});
}

Span within_reach(std::size_t offset, std::size_t reach, const protocol::Text& text) {
  offset = std::min(offset, text.size());
  return {offset - std::min(offset, reach), std::min(offset + reach, text.size())};
}

std::size_t gap_between(Span a, Span b) {
  return a.begin > b.end ? a.begin - b.end : b.begin - std::min(b.begin, a.end);
}

bool is_same(const PairedRegex& a, const PairedRegex& b) {
  return a.document == b.document && a.regex.whole == b.regex.whole;
}

void list_regexes(Session& session, const protocol::Field& params, const protocol::Reply& reply) {
  auto work = [reply, pairing = Pairing(session, params)](const std::stop_token& stop) {
    const std::vector<PairedRegex> regexes = pairing.all(stop);
    protocol::Json result;
    protocol::Json& list = result["regexes"] = protocol::Json::array();
    for (const PairedRegex& paired : regexes) {
      protocol::Json& item = list.emplace_back(paired.reference());
      item["label"] = paired.label(longest_listed);
      item["detail"] = paired.place(pairing.document().uri);
    }
    result["sure"] = regexes.size() == 1 ||
                     (regexes.size() > 1 && regexes[0].is_evident && !regexes[1].is_evident);
    return Jobs::Task([reply, result = std::move(result)] { reply.send(result); });
  };
  session.jobs.start(params, reply, std::move(work));
}

}  // namespace

std::string PairedRegex::label(std::size_t longest) const {
  return protocol::printable(document->text.slice(regex.whole), longest);
}

std::string PairedRegex::place(std::string_view from) const {
  const std::string line = "line " + std::to_string(range().start.line + 1);
  const std::string& uri = document->uri;
  return uri == from ? line : protocol::printable(uri.substr(uri.rfind('/') + 1)) + ", " + line;
}

protocol::Json PairedRegex::reference() const {
  return {{"uri", document->uri}, {"range", range()}};
}

Pairing::Pairing(Session& session, std::string_view uri, std::vector<protocol::Range> ranges)
    : documents_{snapshot_of(session, uri, session.documents.with_text(uri))},
      ranges_(std::move(ranges)) {
  for (const auto& [other, document] : session.documents.all()) {
    if (other != uri && document.has_text())
      documents_.push_back(snapshot_of(session, other, document));
  }
  // The one that was changed last is the likeliest to be worked on.
  std::sort(documents_.begin() + 1, documents_.end(),
            [](const auto& a, const auto& b) { return a->revision > b->revision; });
  for (const auto& each : documents_) {
    const VisitedRegex& visited = session.visited_regex;
    if (each->uri == visited.uri) visited_ = {each, visited.offset};
  }
}

Pairing::Pairing(Session& session, const protocol::Field& params)
    : Pairing(session, params["uri"].string(), params["ranges"].ranges()) {
  const protocol::Field regex = params["regex"];
  if (!regex) return;
  for (const auto& each : documents_) {
    if (each->uri == regex["uri"].string())
      named_ = {each, each->text.span_of(regex["range"].range()).begin};
  }
  if (!named_) throw InputError("the regex's document is not open");
}

std::vector<PairedRegex> Pairing::around_selection(std::size_t reach,
                                                   const std::stop_token& stop) const {
  const protocol::Text& text = document().text;
  const Span selected{
      text.span_of(std::ranges::min(ranges_, {}, &protocol::Range::start)).begin,
      without_final_break(text, text.span_of(std::ranges::max(ranges_, {}, &protocol::Range::end)))
          .end};
  std::vector<Span> searched{within_reach(selected.begin, reach, text),
                             within_reach(selected.end, reach, text)};
  if (searched[0].end >= searched[1].begin) searched = {{searched[0].begin, searched[1].end}};
  const protocol::Range lines = text.range_of(selected);
  std::vector<PairedRegex> regexes;
  for (const Span span : searched) {
    for (RegexInFile& regex : document().finder().within(span, stop)) {
      if (!regex.obstacle.empty()) continue;
      const protocol::Range range = text.range_of(regex.whole);
      const bool is_beside = range.start.line <= lines.end.line + lines_beside + 1 &&
                             lines.start.line <= range.end.line + lines_beside + 1;
      regexes.push_back({documents_.front(), std::move(regex), is_beside});
    }
  }
  std::ranges::stable_sort(regexes, {}, [&](const PairedRegex& paired) {
    return std::pair(!paired.is_evident, gap_between(paired.regex.whole, selected));
  });
  return regexes;
}

void Pairing::add_visited(std::vector<PairedRegex>& regexes) const {
  if (!visited_) return;
  const Snapshot& home = *visited_->document;
  std::vector<RegexInFile> found =
      home.finder().within(within_reach(visited_->offset, visited_reach, home.text));
  const auto nearest = std::ranges::min_element(found, {}, [&](const RegexInFile& regex) {
    return gap_between(regex.whole, {visited_->offset, visited_->offset});
  });
  if (nearest == found.end() || !nearest->obstacle.empty()) return;
  const PairedRegex visited{visited_->document, std::move(*nearest), true};
  const auto known =
      std::ranges::find_if(regexes, [&](const auto& each) { return is_same(each, visited); });
  // Of the regexes beside the selection, the nearest stays first.
  if (known != regexes.end() && known->is_evident) return;
  if (known != regexes.end()) regexes.erase(known);
  const bool follows = !regexes.empty() && regexes[0].is_evident;
  regexes.insert(regexes.begin() + (follows ? 1 : 0), visited);
}

std::vector<PairedRegex> Pairing::nearby() const {
  std::vector<PairedRegex> regexes = around_selection(menu_reach, {});
  if (regexes.size() > 1) regexes.erase(regexes.begin() + 1, regexes.end());
  add_visited(regexes);
  return regexes;
}

std::vector<PairedRegex> Pairing::all(const std::stop_token& stop) const {
  std::vector<PairedRegex> regexes = around_selection(request_reach, stop);
  for (auto other = documents_.begin() + 1; other != documents_.end(); ++other) {
    if (regexes.size() >= most_listed) break;
    const Span start{0, std::min(request_reach, (*other)->text.size())};
    for (RegexInFile& regex : (*other)->finder().within(start, stop)) {
      if (regex.obstacle.empty()) regexes.push_back({*other, std::move(regex)});
    }
  }
  add_visited(regexes);
  if (regexes.size() > most_listed) regexes.erase(regexes.begin() + most_listed, regexes.end());
  return regexes;
}

PairedRegex Pairing::chosen(const std::stop_token& stop) const {
  if (!named_) {
    std::vector<PairedRegex> regexes = nearby();
    if (regexes.empty() || !regexes[0].is_evident) regexes = all(stop);
    if (regexes.empty()) throw InputError("no regex was found: open the file that holds it");
    return std::move(regexes[0]);
  }
  // One byte in, since another regex may end where this one starts.
  auto regex =
      named_->document->finder().at(std::min(named_->offset + 1, named_->document->text.size()));
  if (!regex) throw InputError("the regex is no longer there");
  if (!regex->obstacle.empty()) throw InputError(regex->obstacle);
  return {named_->document, std::move(*regex), true};
}

Samples Pairing::lines_for(const PairedRegex& paired, const std::stop_token& stop) const {
  const protocol::Text& text = document().text;
  Selection selection(text, ranges_, stop);
  if (paired.document->uri == document().uri) selection.leave_out(paired.regex.whole);
  return samples_in(selection, syntax_of(document().language_id), LeadingComment::is_sample, stop);
}

std::optional<PairedRegex> visit_regex(Session& session, std::string_view uri,
                                       protocol::Position position) {
  auto document = snapshot_of(session, uri, session.documents.with_text(uri));
  auto regex = document->finder().at(document->text.span_of({position, position}).begin);
  if (!regex) return std::nullopt;
  session.visited_regex = {document->uri, regex->whole.begin};
  return PairedRegex{std::move(document), std::move(*regex), true};
}

void add_pairing(Session& session) {
  session.on_request("inferex/regexes", std::bind_front(list_regexes, std::ref(session)));
}

}  // namespace inferex::server
