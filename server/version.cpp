#include "server/version.h"

namespace inferex::server {

std::string_view version() { return INFEREX_VERSION; }

}  // namespace inferex::server
