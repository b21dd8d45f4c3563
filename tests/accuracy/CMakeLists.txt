# Each floor is a few tasks under what the evaluator gives. It prints totals only, so that the
# held-out tasks stay unread.
set(data ${PROJECT_SOURCE_DIR}/tests/data)
add_test(NAME accuracy_on_selections COMMAND evaluate --min-first 80 --min-five 88 --min-sure-right 80
  ${data}/selections-heldout-1.jsonl ${data}/selections-heldout-2.jsonl
  ${data}/written-heldout-1.jsonl ${data}/written-heldout-2.jsonl)
add_test(NAME accuracy_after_questions COMMAND evaluate --questions 3 --min-first 84
  ${data}/written-heldout-1.jsonl)
add_test(NAME past_faults COMMAND evaluate --misses --min-first 100 ${data}/faults.jsonl)
add_test(NAME accuracy_on_comments COMMAND evaluate --min-first 88 --min-five 91
  ${data}/comments.jsonl)
add_test(NAME accuracy_on_phrases COMMAND evaluate --min-first 83 --min-sure-right 89
  ${data}/phrases-heldout.jsonl ${data}/notes-heldout.jsonl)
add_test(NAME accuracy_on_questions COMMAND evaluate --min-first 68 --min-five 85
  ${data}/questions-heldout.jsonl)
add_test(NAME past_phrases COMMAND evaluate --misses --min-first 97 ${data}/phrases-tuning.jsonl)
find_program(PYTHON3 python3 REQUIRED)
add_test(NAME accuracy_of_fields COMMAND ${PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/fields.py
  $<TARGET_FILE:inferex> ${data}/fields.txt 76 74 --misses)
add_test(NAME accuracy_of_fields_unfitted COMMAND ${PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/fields.py
  $<TARGET_FILE:inferex> ${data}/fields-unfitted.txt 27 20)
add_test(NAME accuracy_of_repairs COMMAND ${PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/repairs.py
  $<TARGET_FILE:inferex> ${data}/repairs.jsonl 94)
