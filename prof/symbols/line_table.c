#include "symbols/line_table.h"

#include "base/search.h"

#include <dwarf.h>

/* The state machine of DWARF 5, section 6.2. */
struct machine {
    struct line_table *table;
    struct cursor program;
    struct cursor operand_counts; /* of the standard opcodes, from 1 */
    unsigned instruction_size;
    int line_base;
    unsigned line_range;
    unsigned opcode_base;
    struct line_row row;
    size_t first_row; /* of the current sequence */
};

static bool read_header(struct machine *machine, struct cursor bytes)
{
    size_t offset_size = sizeof(uint32_t);
    uint64_t length = cursor_fixed(&bytes, offset_size);
    if (length == UINT32_MAX) {
        offset_size = sizeof(uint64_t);
        length = cursor_fixed(&bytes, offset_size);
    }
    struct cursor unit = cursor_take(&bytes, length);
    uint64_t version = cursor_fixed(&unit, sizeof(uint16_t));
    if (version >= 5)
        cursor_take(&unit, 2); /* the sizes of an address and of a segment selector */
    struct cursor header = cursor_take(&unit, cursor_fixed(&unit, offset_size));
    machine->program = unit;
    machine->instruction_size = (unsigned)cursor_fixed(&header, 1);
    cursor_take(&header, version >= 4 ? 2 : 1); /* operations in an instruction, and is_stmt */
    machine->line_base = (int)(cursor_fixed(&header, 1) ^ 0x80) - 0x80;
    machine->line_range = (unsigned)cursor_fixed(&header, 1);
    machine->opcode_base = (unsigned)cursor_fixed(&header, 1);
    machine->operand_counts = cursor_take(&header, (uint64_t)machine->opcode_base - 1);
    return !header.failed && machine->line_range;
}

static void start_sequence(struct machine *machine)
{
    machine->row = (struct line_row){.file = 1, .line = 1};
    machine->first_row = machine->table->rows.count;
}

static void add_row(struct machine *machine)
{
    *LIST_APPEND(&machine->table->rows) = machine->row;
}

/* Linkers move dropped code to address 0, or to the last one, from where it wraps. */
static void end_sequence(struct machine *machine)
{
    struct line_table *table = machine->table;
    size_t count = table->rows.count - machine->first_row;
    uint64_t start = count ? table->rows.items[machine->first_row].address : 0;
    if (start && start < machine->row.address)
        *LIST_APPEND(&table->sequences) =
            (struct line_sequence){start, machine->row.address, machine->first_row, count};
    else
        table->rows.count = machine->first_row;
    start_sequence(machine);
}

static void advance(struct machine *machine, uint64_t instructions)
{
    machine->row.address += instructions * machine->instruction_size;
}

static void run_extended(struct machine *machine)
{
    struct cursor instruction = cursor_record(&machine->program);
    uint64_t opcode = cursor_fixed(&instruction, 1);
    if (opcode == DW_LNE_end_sequence)
        end_sequence(machine);
    else if (opcode == DW_LNE_set_address && instruction.left <= sizeof(uint64_t))
        machine->row.address = cursor_fixed(&instruction, instruction.left);
}

static void run_standard(struct machine *machine, unsigned opcode)
{
    struct cursor *program = &machine->program;
    switch (opcode) {
    case DW_LNS_copy:
        add_row(machine);
        break;
    case DW_LNS_advance_pc:
        advance(machine, cursor_number(program));
        break;
    case DW_LNS_advance_line:
        machine->row.line += (uint32_t)cursor_signed_number(program);
        break;
    case DW_LNS_set_file:
        machine->row.file = (uint32_t)cursor_number(program);
        break;
    case DW_LNS_const_add_pc:
        advance(machine, (UINT8_MAX - machine->opcode_base) / machine->line_range);
        break;
    case DW_LNS_fixed_advance_pc:
        machine->row.address += cursor_fixed(program, sizeof(uint16_t));
        break;
    default:
        for (unsigned count = machine->operand_counts.next[opcode - 1]; count; count--)
            cursor_number(program);
    }
}

static void run_special(struct machine *machine, unsigned opcode)
{
    unsigned step = opcode - machine->opcode_base;
    advance(machine, step / machine->line_range);
    machine->row.line += (uint32_t)machine->line_base + step % machine->line_range;
    add_row(machine);
}

static int compare_sequences(const void *left, const void *right)
{
    return COMPARE(((const struct line_sequence *)left)->start,
                   ((const struct line_sequence *)right)->start);
}

void line_table_read(struct line_table *table, struct cursor bytes)
{
    struct machine machine = {.table = table};
    if (!read_header(&machine, bytes))
        return;
    start_sequence(&machine);
    while (machine.program.left) {
        unsigned opcode = (unsigned)cursor_fixed(&machine.program, 1);
        if (opcode >= machine.opcode_base)
            run_special(&machine, opcode);
        else if (opcode)
            run_standard(&machine, opcode);
        else
            run_extended(&machine);
    }
    LIST_SORT(&table->sequences, compare_sequences);
}

void line_table_free(struct line_table *table)
{
    free(table->rows.items);
    free(table->sequences.items);
}

const struct line_row *line_table_find(const struct line_table *table, uint64_t address)
{
    size_t started = count_up_to(table->sequences.items, table->sequences.count,
                                 sizeof(struct line_sequence), address);
    if (!started || address >= table->sequences.items[started - 1].end)
        return NULL;
    const struct line_sequence *sequence = &table->sequences.items[started - 1];
    const struct line_row *rows = &table->rows.items[sequence->first_row];
    size_t passed = count_up_to(rows, sequence->row_count, sizeof *rows, address);
    return passed ? &rows[passed - 1] : NULL;
}
