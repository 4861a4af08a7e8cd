# For C code that probes call, since they save only the general registers.
set(prof_general_registers_only -mgeneral-regs-only)

# One object without these marks turns the protections off for the whole program.
set(prof_machine_options -fcf-protection=full)
