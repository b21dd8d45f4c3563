# Each floor is a few tasks under what the evaluator gives. It prints totals only, so that the
# held-out tasks stay unread.
set(data ${PROJECT_SOURCE_DIR}/tests/data)
add_test(NAME accuracy_on_selections COMMAND evaluate --min-first 70 --min-five 80 --min-sure-right 70
  ${data}/selections-heldout-1.jsonl ${data}/selections-heldout-2.jsonl)
add_test(NAME accuracy_on_comments COMMAND evaluate --min-first 88 --min-five 91
  ${data}/comments.jsonl)
