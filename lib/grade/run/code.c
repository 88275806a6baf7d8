#include "grade/run/code.h"

#include "players/factory.h"

void code_load(struct loaded_code *loaded, const struct submission *submission,
               const struct runner_settings *settings) {
    *loaded = (struct loaded_code){.status = submission->status};
    struct student_code *code = &loaded->code;
    if (submission->status != GRADE_OK) {
        loaded->cause = submission->cause;
    } else if (settings->run) {
        loaded->status = runner_open(&loaded->runner, settings, submission, &loaded->cause);
        code->runner = &loaded->runner;
        code->is_slow = true;
        code->factory = loaded->status == GRADE_OK ? runner_make_player(&loaded->runner) : NULL;
    } else {
        submission_make_script(submission, &loaded->script);
        code->script = &loaded->script;
        code->factory = player_factory_from_script(loaded->script.files[0].name, &loaded->script);
    }
}

void code_unload(struct loaded_code *loaded) {
    player_factory_free(loaded->code.factory);
    script_free(&loaded->script);
    runner_close(&loaded->runner);
}
