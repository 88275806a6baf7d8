#include "draw/page_grid.h"

#include <math.h>

void page_grid_add(struct page_grid *grid, const struct scene *scene, const char *caption) {
    struct page_item *item = &grid->items[grid->count++];
    scene_copy(&item->scene, scene);
    snprintf(item->caption, sizeof item->caption, "%s", caption ? caption : "");
}

/* Swaps, so that every scene keeps its memory for reuse. */
void page_grid_drop(struct page_grid *grid, int count) {
    grid->count -= count;
    for (int i = 0; i < grid->count; i++) {
        const struct page_item dropped = grid->items[i];
        grid->items[i] = grid->items[count + i];
        grid->items[count + i] = dropped;
    }
}

void page_grid_free(struct page_grid *grid) {
    for (size_t i = 0; i < COUNT_OF(grid->items); i++)
        scene_free(&grid->items[i].scene);
}

void page_grid_store(struct page_grid *grid, FILE *file) {
    const struct page_item *item = &grid->items[--grid->count];
    fwrite(item, sizeof *item, 1, file);
    fwrite(item->scene.shapes, sizeof(struct shape), item->scene.shape_count, file);
    fwrite(item->scene.texts, 1, item->scene.text_length, file);
}

bool page_grid_load(struct page_grid *grid, FILE *file) {
    struct page_item stored;
    struct scene *scene = &stored.scene;
    if (fread(&stored, sizeof stored, 1, file) != 1)
        return false;
    scene->shapes = allocate(scene->shape_count, sizeof(struct shape));
    scene->texts = allocate(scene->text_length, 1);
    scene->spots = NULL;
    const size_t shapes = fread(scene->shapes, sizeof(struct shape), scene->shape_count, file);
    const size_t bytes = fread(scene->texts, 1, scene->text_length, file);
    const bool is_whole = shapes == scene->shape_count && bytes == scene->text_length;
    if (is_whole)
        page_grid_add(grid, scene, stored.caption);
    scene_free(scene);
    return is_whole;
}

static int rows_for(int count, int columns) {
    return (count + columns - 1) / columns;
}

/* The size of a scene when its panels are in rows of `across`. */
static struct point wrapped_size(const struct scene *scene, int across) {
    const int panels = MAX(scene->panels, 1);
    return (struct point){scene->width - (float)(panels - across) * scene->panel_step,
                          scene->height * (float)rows_for(panels, across)};
}

static void wrap_panels(struct scene *scene, int across) {
    for (size_t i = 0; across < scene->panels && i < scene->shape_count; i++) {
        struct shape *shape = &scene->shapes[i];
        const int row = MIN((int)(shape->a.x / scene->panel_step), scene->panels - 1) / across;
        const struct point by = {(float)(-row * across) * scene->panel_step,
                                 (float)row * scene->height};
        shape->a = (struct point){shape->a.x + by.x, shape->a.y + by.y};
        shape->b = (struct point){shape->b.x + by.x, shape->b.y + by.y};
    }
}

struct fit {
    double scale; /* points per scene unit */
    int across;   /* panels in a row */
};

static struct fit fit_scene(const struct scene *scene, struct point room) {
    struct fit best = {.scale = 1e-6, .across = MAX(scene->panels, 1)};
    for (int across = best.across; across > 0; across--) {
        const struct point size = wrapped_size(scene, across);
        const double scale = fminf(room.x / size.x, room.y / size.y);
        if (scale > best.scale * 1.001)
            best = (struct fit){.scale = scale, .across = across};
    }
    return best;
}

struct slot {
    float gap, caption_height;
    struct point step; /* from one slot to the next */
    struct point room; /* for a scene */
};

static struct slot measure_slot(const struct page_grid *grid, struct grid_plan plan) {
    const float share = grid->is_compact ? 0.65f : 1;
    struct slot slot = {.gap = share * GRID_GAP};
    for (int i = 0; i < plan.count; i++)
        if (grid->items[i].caption[0])
            slot.caption_height = share * GRID_CAPTION_HEIGHT;
    slot.step.x = (plan.space.x + slot.gap) / (float)plan.columns;
    slot.step.y = (plan.space.y + slot.gap) / (float)rows_for(plan.slots, plan.columns);
    slot.room.x = slot.step.x - slot.gap;
    slot.room.y = slot.step.y - slot.gap - slot.caption_height;
    return slot;
}

struct grid_plan page_grid_plan(const struct page_grid *grid, struct grid_plan plan) {
    struct grid_plan best = plan;
    for (plan.columns = 1; plan.columns <= plan.slots; plan.columns++) {
        const struct slot slot = measure_slot(grid, plan);
        plan.area = 0;
        plan.legibility = INFINITY;
        for (int i = 0; i < plan.count; i++) {
            const struct scene *scene = &grid->items[i].scene;
            const double scale = fit_scene(scene, slot.room).scale;
            plan.area += scale * scale * scene->width * scene->height;
            if (scene->legible_scale > 0)
                plan.legibility = fmin(plan.legibility, scale / scene->legible_scale);
        }
        if (plan.columns == 1 || plan.area > best.area * 1.002)
            best = plan;
    }
    return best;
}

/* The height of the tallest scene in the row that starts at that item. */
static double row_height(const struct page_grid *grid, struct grid_plan plan, int first,
                         struct point room) {
    double height = 0;
    for (int i = first; i < MIN(first + plan.columns, plan.count); i++) {
        const struct fit fit = fit_scene(&grid->items[i].scene, room);
        height = fmax(height, wrapped_size(&grid->items[i].scene, fit.across).y * fit.scale);
    }
    return height;
}

/* Each row is centred in its slots, and its captions are level. */
void page_grid_draw(struct page_grid *grid, struct grid_plan plan, struct point corner,
                    struct painter *painter) {
    const struct slot slot = measure_slot(grid, plan);
    for (int i = 0; i < plan.count; i++) {
        struct scene *scene = &grid->items[i].scene;
        const int column = i % plan.columns, row = i / plan.columns;
        const double spare = slot.room.y - row_height(grid, plan, i - column, slot.room);
        const double middle = corner.x + column * (double)slot.step.x + slot.room.x / 2.0;
        const double top = corner.y + row * (double)slot.step.y + spare / 2;
        const struct fit fit = fit_scene(scene, slot.room);
        const double left = middle - wrapped_size(scene, fit.across).x * fit.scale / 2;
        painter_set_colour(painter, palette_colour(painter->palette, NULL, ROLE_INK, 0));
        painter_draw_text(painter, (struct point){middle, top + slot.caption_height * 4 / 11},
                          slot.caption_height * 6 / 11, slot.room.x, 0, grid->items[i].caption);
        wrap_panels(scene, fit.across);
        painter_draw_scene(painter, (struct point){left, top + slot.caption_height}, fit.scale,
                           scene);
    }
}
