// A world's parameters and fields from C, with each result checked.

#include "check.h"
#include <math.h>

int main(void) {
    const char *file = "format = 1\nkind = 'flat'\nfields.danger = 'east_km(0) - safe_km'\n"
                       "parameters.safe_km = { value = 1, min = 0, max = 9, about = 'No danger' }";
    VastmapWorld *world, *safer, *refused;
    must(vastmap_world_load("a.toml", (const uint8_t *)file, strlen(file), &world));
    VastmapParameterValue values[] = {{"safe_km", 3}, {"safe_km", 10}, {"safe_km", NAN}, {"safe", 1}, {NULL, 1}};
    must(vastmap_world_with_parameters(world, values, 1, &safer));
    REFUSED(vastmap_world_with_parameters(world, values + 1, 1, &refused), OUT_OF_RANGE, "safe_km");
    REFUSED(vastmap_world_with_parameters(world, values + 2, 1, &refused), OUT_OF_RANGE, "safe_km");
    REFUSED(vastmap_world_with_parameters(world, values + 3, 1, &refused), BAD_NAME, "`safe_km`");
    REFUSED(vastmap_world_with_parameters(world, values + 4, 1, &refused), BAD_POINTER, "`name`");
    REFUSED(vastmap_world_with_parameters(world, NULL, 1, &refused), BAD_POINTER, "`values`");
    REFUSED(vastmap_world_with_parameters(world, values, SIZE_MAX, &refused), OUT_OF_RANGE, "`count`");
    vastmap_world_free(world);

    VastmapParameters list;
    must(vastmap_world_parameters(safer, &list));
    const VastmapParameter *first = list.parameters;
    CHECK(list.parameter_count == 1 && first->value == 3 && first->min == 0 && first->max == 9);
    CHECK(strcmp(first->name, "safe_km") == 0 && strcmp(first->about, "No danger") == 0);
    double danger;
    VastmapBlock at = {5000, 0};
    VastmapFound found;
    must(vastmap_world_sample(safer, "danger", at, &danger));
    CHECK(danger == 2);
    REFUSED(vastmap_world_find_where(safer, "danger >", at, 9, &found), BAD_FORMULA, "danger >");
    vastmap_world_free(safer);
    puts("parameters passed the checks from C");
    return 0;
}
