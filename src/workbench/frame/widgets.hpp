#pragma once

#include <cstdint>
#include <vector>

#include "base/progress.hpp"
#include "workbench/frame/visit.hpp"

// The pieces of which pages are made. workbench.css also has the classes `row` (buttons side by side),
// `columns` (fields or cards), `muted` and `number`. An element with an id and `data-live` is fetched again
// each second, and one with `data-key` is clicked by that key.
namespace iriseval::workbench {

// The words carry the meaning; colour only repeats it.
enum class Tone : std::uint8_t { plain, good, doubtful, bad, busy };

Html link(const Link& to);
Html paragraph(const Html& content);
Html badge(Tone tone, const Text& word);
// Line breaks in `content` are kept.
Html banner(Tone tone, const Html& content);
// A banner with the button that answers it.
Html prompt(Tone tone, const Text& news, const Html& button);
// A card with a heading, and `beside` at the heading's right.
Html section(const Text& title, const Html& content, const Html& beside = {});
// The same, closed until it is wanted.
Html folded(const Text& title, const Html& content, bool open = false);
Html row(const Html& content);
Html columns(const Html& content);
Html list(const std::vector<Html>& items);
Html table(const std::vector<Text>& head, const std::vector<std::vector<Html>>& rows);
Html facts(const std::vector<std::pair<Text, Html>>& pairs);
// A bar, with the count and the time left.
Html progress_bar(const ProgressReport& report);

}  // namespace iriseval::workbench
