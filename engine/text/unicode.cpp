#include "engine/text/unicode.h"

#include <utf8proc.h>

namespace inferex {

bool is_visible(char32_t c) {
  if (c < 0x80) return c >= ' ' && c <= '~';
  const utf8proc_property_t* property = utf8proc_get_property(static_cast<utf8proc_int32_t>(c));
  return property->category >= UTF8PROC_CATEGORY_LU && property->category <= UTF8PROC_CATEGORY_SO &&
         property->ignorable == 0 && !is_combining_mark(c);
}

bool is_combining_mark(char32_t c) {
  if (c < 0x80) return false;
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
  return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

}  // namespace inferex
