/* The files that a command's arguments name. */
#include <conurb/command_line.h>
#include <conurb/output_file.h>
#include <conurb/scene_file.h>

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool cnb_gather_settings(const cnb_arguments *arguments, const char *scene, cnb_settings *settings, cnb_error *error) {
    *settings = (cnb_settings){0};
    if (scene && !cnb_scene_read(scene, settings, error))
        return false;
    cnb_settings_overlay(settings, &arguments->flags);
    if (arguments->mix && !cnb_settings_set(settings, "mix", arguments->mix, error))
        return CNB_FAIL_IN(error, "--mix");
    return cnb_refuse_idle_flags(&arguments->flags, settings, error);
}

bool cnb_has_ending(const char *path, const char *ending) {
    return strlen(path) >= strlen(ending) && strcasecmp(path + strlen(path) - strlen(ending), ending) == 0;
}

bool cnb_check_output(const cnb_arguments *arguments, const char *path, const char *ending, cnb_error *error) {
    if (!path)
        return true;
    struct stat input, output;
    const bool exists = stat(path, &output) == 0;
    for (size_t i = 0; exists && i < arguments->input_count; i++)
        if (stat(arguments->inputs[i], &input) == 0 && input.st_dev == output.st_dev && input.st_ino == output.st_ino)
            return CNB_FAIL(error, CNB_BAD_INPUT, "%s: this is the input; give the output another name", path);
    if (ending && !cnb_has_ending(path, ending) && (!exists || S_ISREG(output.st_mode)))
        return CNB_FAIL(error, CNB_BAD_INPUT, "%s: this writes %s files; give the output that ending", path, ending);
    return cnb_output_probe(path, error);
}
