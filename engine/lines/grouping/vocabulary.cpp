#include "engine/lines/grouping/vocabulary.h"

#include <tsl/robin_map.h>

#include <array>
#include <utility>

#include "engine/lines/grouping/bytes.h"

namespace inferex::grouping {
namespace {

constexpr std::array<std::pair<Meaning, std::string_view>, 9> word_lists = {{
    {Meaning::calendar,
     "jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june july "
     "august september october november december mon tue wed thu fri sat sun monday tuesday "
     "wednesday thursday friday saturday sunday utc gmt bst cet cest eet eest est edt cst cdt mst "
     "mdt pst pdt ist jst kst msk aest aedt"},
    {Meaning::unit,
     "b kb mb gb tb kib mib gib tib byte bytes bps kbps mbps gbps hz khz mhz ghz ns us µs ms s sec "
     "secs second seconds msec msecs usec millis milliseconds microseconds nanoseconds min mins "
     "minute minutes h hour hours day days am pm"},
    {Meaning::nothing, "null nil none nan undefined n/a na #n/a tbd"},
    {Meaning::truth, "true false"},
    {Meaning::level,
     "trace debug verbose fine finer finest info information notice note log warn warning error "
     "err severe crit critical alert emerg fatal panic dbg inf wrn"},
    {Meaning::message, "msg message event text"},
    {Meaning::preposition, "for from to by as on at in of via into with"},
    {Meaning::lead,
     "user username account login owner group role host hostname server client node peer device "
     "interface file directory folder service unit module package plugin process program command "
     "job task queue topic channel table database index column bucket container pod namespace "
     "image volume branch project tenant customer domain zone region name named called id key "
     "class method thread worker"},
    {Meaning::event,
     "a an the no not is are was were be been has have had can cannot could will would should must "
     "do does did and or but if out off up down over all any new old now already still again too "
     "before after while until without start starts stop stops restart begin end finish done "
     "complete incomplete open close shut shutdown connect disconnect reconnect send sent receive "
     "read write wrote written get got set unset put add remove delete create destroy update "
     "insert select drop enter exit leave left join load unload reload save restore lock unlock "
     "acquire release attach detach mount unmount bind unbind enable disable allow deny accept "
     "reject block grant revoke install uninstall upgrade purge configure commit rollback abort "
     "cancel retry resume pause suspend sleep wake run ran kill init register unregister request "
     "response reply push pull fetch upload download import export show hide found lost hit miss "
     "fail fails failure success successful successfully ok bad good valid invalid illegal "
     "unable unexpected unavailable available unreachable timeout active inactive online offline "
     "idle busy ready alive dead full empty high low slow local remote input output source "
     "destination first last next previous min max logout logon logoff"},
}};

/// The longest word in the lists.
constexpr std::size_t longest_word = 12;
/// Shorter words that end like a verb are often names: `fred`, `ming`.
constexpr std::size_t shortest_verb_form = 6;

tsl::robin_map<std::string_view, Meaning> make_vocabulary() {
  tsl::robin_map<std::string_view, Meaning> words;
  for (const auto& [meaning, list] : word_lists) {
    for (std::size_t at = 0, end = 0; at < list.size(); at = end + 1) {
      end = std::min(list.find(' ', at), list.size());
      words.emplace(list.substr(at, end - at), meaning);
    }
  }
  return words;
}

}  // namespace

Meaning meaning_of(std::string_view word) {
  static const tsl::robin_map<std::string_view, Meaning> vocabulary = make_vocabulary();
  if (word.size() <= longest_word) {
    std::array<char, longest_word> lower{};
    std::ranges::transform(word, lower.begin(), [](char c) { return is_upper(c) ? c + 32 : c; });
    const auto found = vocabulary.find({lower.data(), word.size()});
    if (found != vocabulary.end() && (found->second != Meaning::calendar || is_upper(word[0])))
      return found->second;
  }
  const bool ends_like_verb = word.ends_with("ed") || word.ends_with("ing") ||
                              word.ends_with("ED") || word.ends_with("ING");
  return ends_like_verb && word.size() >= shortest_verb_form ? Meaning::event : Meaning::unknown;
}

}  // namespace inferex::grouping
