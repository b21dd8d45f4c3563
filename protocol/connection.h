// JSON-RPC and LSP's rules for it: dispatch, exactly one reply to each request, cancelling, and the
// order of `initialize` and `shutdown`. Not thread-safe: only the event loop's tasks may use it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "protocol/errors.h"
#include "protocol/field.h"
#include "protocol/framing.h"

namespace inferex::protocol {

class Connection;

/// The duty to answer one request. Copies share it: the first answer is sent, and later ones are
/// dropped, so work that was cancelled may still finish as usual.
class Reply {
 public:
  void send(const Json& result) const;
  void send_null() const;
  void fail(ErrorCode code, std::string_view message) const;
  /// Answers at once, and asks the work to stop.
  void cancel() const;

  [[nodiscard]] bool answered() const;
  /// Safe on any thread.
  [[nodiscard]] std::stop_token stop_token() const;
  /// Whether the request held text that is not Unicode, now replaced by substitutes.
  [[nodiscard]] bool request_was_repaired() const;

 private:
  friend class Connection;
  struct State;
  void answer(std::string_view key, const Json& value) const;

  std::shared_ptr<State> state_;
};

class Connection {
 public:
  using RequestHandler = std::function<void(const Field& params, const Reply& reply)>;
  using NotificationHandler = std::function<void(const Field& params)>;
  using RefusalHandler = std::function<void(const Field& params, const std::string& reason)>;
  /// On failure, the result is the error.
  using ResponseHandler = std::function<void(const Field& result, bool failed)>;

  explicit Connection(std::function<void(std::string)> write);

  /// What a handler throws becomes the reply, or for a notification a line in the log.
  void on_request(std::string_view method, RequestHandler handler);
  void on_notification(std::string_view method, NotificationHandler handler);
  /// For a notification that passes a limit. The handler gets the Outline of its params.
  void on_refused_notification(RefusalHandler handler);

  void receive(std::string_view bytes);

  void notify(std::string_view method, const Json& params);
  void request(std::string_view method, const Json& params, ResponseHandler handler);
  /// Runs this side's own handler, as if the client had asked.
  void request_locally(std::string_view method, const Json& params, ResponseHandler handler);

  void cancel_all();
  /// Runs the task as soon as no request awaits its reply.
  void when_all_answered(std::function<void()> task);
  [[nodiscard]] bool is_shut_down() const { return phase_ == Phase::shut_down; }

 private:
  friend class Reply;
  enum class Phase { starting, running, shut_down };

  void receive(Frame frame);
  void dispatch(const Field& message, const Frame& frame, bool repaired);
  void dispatch_request(std::string_view method, const Field& params, const Reply& reply);
  void dispatch_notification(std::string_view method, const Field& params);
  void dispatch_response(const Field& message);
  Reply expect_reply(const Json& id);
  void send(std::string_view members);

  std::function<void(std::string)> write_;
  FrameReader reader_;
  Phase phase_ = Phase::starting;
  std::map<std::string_view, RequestHandler> request_handlers_;
  std::map<std::string_view, NotificationHandler> notification_handlers_;
  RefusalHandler refusal_handler_;
  /// By the id's JSON, which a faulty client may repeat.
  std::multimap<std::string, Reply> unanswered_;
  std::function<void()> all_answered_;
  std::map<std::int64_t, ResponseHandler> awaited_;
  std::int64_t last_id_ = 0;
};

}  // namespace inferex::protocol
