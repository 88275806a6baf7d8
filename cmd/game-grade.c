#include "base/machine.h"
#include "cmd/grade/grade.h"
#include "games/catalog.h"
#include "grade/output/writers.h"
#include "grade/rubric/rubric.h"

enum { STANDARD_CPU_SECONDS = 10 };

int main(int argc, char **argv) {
    struct grade_request request = {
        .seed = STANDARD_SEED, .jobs = machine_cores(), .cpu_seconds = STANDARD_CPU_SECONDS};
    bool *grades = &request.grading_option_given;
    const struct cli_option options[] = {
        {'r', "rubric", "FILE", "grade by this rubric, not the game's default",
         cli_given(grades, cli_string(&request.rubric))},
        {0, "only", "TEST", "run just the test with this name or number",
         cli_given(grades, cli_string(&request.only))},
        {'s', "seed", "SEED", "draw other openings, dice and questions (default 1)",
         cli_given(grades, cli_number(&request.seed, 0, UINT64_MAX))},
        {0, "one", NULL, "read a folder or an archive as one student",
         cli_given(grades, cli_flag(&request.one))},
        {0, "roster", "FILE", "the class list; those with no submission are missing",
         cli_string(&request.roster)},
        {0, "list", NULL, "show who was matched to what, and grade nothing",
         cli_flag(&request.list)},
        {0, "unpack", "DIR", "write each student's files into DIR, and grade nothing",
         cli_string(&request.unpack)},
        {'f', "format", "FORMAT", "what to write",
         cli_given(&request.format_given, cli_choice(&request.format, grade_formats))},
        cli_output_option(&request.output),
        {0, "column", "HEADING", "the roster's column to fill in", cli_string(&request.column)},
        {0, "html", "DIR", "also write an overview and a page for each student",
         cli_string(&request.html)},
        {0, "reveal", NULL, "tell of hidden tests in full, for your own eyes",
         cli_given(grades, cli_flag(&request.reveal))},
        cli_jobs_option(&request.jobs),
        {0, "resume", "DIR", "keep finished work in DIR, and use what is there",
         cli_given(grades, cli_string(&request.resume))},
        {0, "shard", "I/N", "grade only part I of N of the class",
         cli_given(grades, grade_shard_value(&request.shard))},
        {0, "merge", NULL, "join the JSON files of all the shards", cli_flag(&request.merge)},
        {0, "run", "COMMAND", "students wrote programs; {} stands for the file",
         cli_given(grades, cli_string(&request.command))},
        {0, "cpu", "SECONDS", "processor time for a program's game (default 10)",
         cli_given(grades, cli_number(&request.cpu_seconds, 1, 86400))},
        {0, "trust", NULL, "run the programs without bubblewrap", cli_flag(&request.trust)},
        {0, "starter", "DIR", "write an assignment that is ready to set",
         cli_string(&request.starter)},
        {0, "handout", NULL, "write the rubric without its hidden tests",
         cli_flag(&request.handout)},
        {0},
    };
    struct text games = catalog_names(CATALOG_DUELS | CATALOG_SOLOS | CATALOG_TASKS);
    const struct cli_tool tool = {
        "GAME SUBMISSION...",
        "Grade students' players, from files, folders or a course site's archive.",
        "game-grade reversi my.lua\n"
        "game-grade reversi submissions.zip --html pages -f csv > grades.csv\n"
        "game-grade dots -r rubric.lua submissions.zip --roster export.csv -f canvas\n"
        "game-grade mancala --starter assignment\n"
        "game-grade --merge shard-*.json -f csv",
        text_string(&games)};
    request.operands = cli_parse(argc, argv, &tool, options);
    text_free(&games);
    return grade_main(&request);
}
