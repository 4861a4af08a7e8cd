profpass_ship_files(include prof.h)
