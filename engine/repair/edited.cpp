#include "engine/repair/edited.h"

#include <algorithm>
#include <functional>

#include "engine/text/utf8.h"

namespace inferex::repair {
namespace {

constexpr float price_of_character = 0.015F;
/// An edit that was made once is the same decision in another place.
constexpr float price_of_repeating = 1.5F;
/// An optional part that is added and then required loses every line that matched before.
constexpr float price_of_narrowing_new_text = 5;

/// Replaces a span of the text, and joins the patches that it cuts into. Says whether one of them
/// was new text alone.
bool patch(Edited& edited, Span span, const std::u32string& text) {
  std::vector<Edited::Patch>& patches = edited.patches;
  const auto first = std::ranges::find_if(
      patches, [&](const Edited::Patch& each) { return each.after.end > span.start; });
  const auto end = std::find_if(first, patches.end(), [&](const Edited::Patch& each) {
    return each.after.start >= span.end;
  });
  // The place in the draft of one that comes after these patches, and before the next.
  const auto in_draft = [&](auto next, std::uint32_t at) {
    return next == patches.begin() ? at : next[-1].before.end + (at - next[-1].after.end);
  };
  Span joined = span;
  if (first != end)
    joined = {std::min(span.start, first->after.start), std::max(span.end, end[-1].after.end)};
  const Span before{in_draft(first, joined.start), in_draft(end, joined.end)};
  const bool was_new = first != end && before.size() == 0;
  const auto moved = [&](std::uint32_t at) {
    return static_cast<std::uint32_t>(at + text.size() - span.size());
  };
  for (Edited::Patch& later : std::ranges::subrange(end, patches.end()))
    later.after = {moved(later.after.start), moved(later.after.end)};
  patches.insert(patches.erase(first, end), {before, {joined.start, moved(joined.end)}});
  edited.text.replace(span.start, span.size(), text);
  return was_new;
}

}  // namespace

std::vector<Change> Edited::changes(std::u32string_view draft) const {
  std::vector<Change> all;
  for (const auto& [old, fresh] : patches) {
    Change change{encode_utf8(draft.substr(old.start, old.size())),
                  encode_utf8(std::u32string_view(text).substr(fresh.start, fresh.size()))};
    if (change.before != change.after && std::ranges::find(all, change) == all.end())
      all.push_back(std::move(change));
  }
  return all;
}

Edited after(const Edited& before, const Move& move) {
  Edited edited = before;
  edited.has_narrowed = before.has_narrowed || move.narrows;
  edited.resort = std::max(before.resort, move.resort);
  std::vector<const Splice*> splices;
  splices.reserve(move.splices.size());
  for (const Splice& splice : move.splices) splices.push_back(&splice);
  std::ranges::stable_sort(splices, std::greater(),
                           [](const Splice* splice) { return splice->span.start; });
  // Of the splice that adds most, since like splices are one decision.
  float growth = 0;
  bool edits_new_text = false;
  for (const Splice* splice : splices) {
    edits_new_text |= patch(edited, splice->span, decode_utf8(splice->text));
    growth = std::max(
        growth, static_cast<float>(splice->text.size()) - static_cast<float>(splice->span.size()));
  }
  const Splice& last = *splices[0];
  edited.moves.push_back(std::hash<std::u32string>()(
      before.text.substr(last.span.start, last.span.size()) + U'\0' + decode_utf8(last.text)));
  float price = move.price + (price_of_character * growth);
  if (std::ranges::count(before.moves, edited.moves.back()) > 0)
    price = std::min(price, price_of_repeating);
  edited.price += price + (move.narrows && edits_new_text ? price_of_narrowing_new_text : 0);
  return edited;
}

}  // namespace inferex::repair
