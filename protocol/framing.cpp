#include "protocol/framing.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <new>
#include <utility>

#include "protocol/platform/system.h"

namespace inferex::protocol {
namespace {

constexpr std::size_t large_body = std::size_t{4} << 20;

/// The last one counts, wherever it starts: what precedes it may be the rest of a broken message.
std::optional<std::size_t> content_length(std::string_view header) {
  constexpr std::string_view name = "content-length:";
  const auto* at = std::find_end(header.begin(), header.end(), name.begin(), name.end(),
                                 [](unsigned char a, char b) { return std::tolower(a) == b; });
  if (at == header.end()) return std::nullopt;
  at = std::find_if(at + name.size(), header.end(), [](char c) { return c != ' ' && c != '\t'; });
  std::size_t length = 0;
  if (std::from_chars(at, header.end(), length).ec != std::errc()) return std::nullopt;
  return length;
}

}  // namespace

void Frame::refuse(std::string reason) {
  Outline outline;
  outline.feed(body);
  body = outline.json();
  refusal = std::move(reason);
}

std::vector<Frame> FrameReader::feed(std::string_view bytes) {
  std::vector<Frame> frames;
  while (!bytes.empty()) {
    if (missing_) {
      read_body(bytes);
    } else {
      read_header(bytes);
    }
    if (missing_ == 0) {
      if (!frame_.refusal.empty()) frame_.body = std::exchange(outline_, {}).json();
      frames.push_back(std::exchange(frame_, {}));
      missing_.reset();
    }
  }
  return frames;
}

void FrameReader::read_header(std::string_view& bytes) {
  if (header_.size() == limits::header_bytes) header_.erase(0, limits::header_bytes / 2);
  const std::string_view room = bytes.substr(0, limits::header_bytes - header_.size());
  const std::size_t taken = std::min(room.find('\n'), room.size() - 1) + 1;
  header_ += room.substr(0, taken);
  bytes.remove_prefix(taken);
  if (header_ == "\r\n" || header_ == "\n") header_.clear();
  if (header_.ends_with("\n\r\n") || header_.ends_with("\n\n")) begin_body();
}

void FrameReader::begin_body() {
  missing_ = content_length(header_);
  header_.clear();
  if (!missing_) {
    missing_ = 0;
    frame_.refusal = "a header has no valid Content-Length";
  } else if (*missing_ > max_body_) {
    frame_.refusal = "the message is over the limit of " + std::to_string(max_body_ >> 20) + " MiB";
  } else {
    try {
      frame_.body.reserve(*missing_);
      if (*missing_ > large_body) platform::prefer_large_pages({frame_.body.data(), *missing_});
    } catch (const std::bad_alloc&) {
      frame_.refusal = "there is not enough memory for the message";
    }
  }
}

void FrameReader::read_body(std::string_view& bytes) {
  const std::string_view part = bytes.substr(0, missing_.value_or(0));
  if (frame_.refusal.empty()) {
    frame_.body += part;
  } else {
    outline_.feed(part);
  }
  bytes.remove_prefix(part.size());
  missing_ = missing_.value_or(0) - part.size();
}

std::string framed(std::string_view body) {
  return ("Content-Length: " + std::to_string(body.size()) + "\r\n\r\n").append(body);
}

}  // namespace inferex::protocol
