# cmake -DSOURCE=page -DOUTPUT=page.inc -P Assemble.cmake: puts the styles and scripts into
# index.html, and writes the result as a C string.
#
# The scripts are ES modules, which become one by losing their imports and the word "export". So
# their top-level names must differ, and only main.js, which comes last, may use another module
# while it loads.

function(join_files result)
  set(joined "")
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    string(APPEND joined "\n${text}")
  endforeach()
  set(${result} "${joined}" PARENT_SCOPE)
endfunction()

file(GLOB style_files ${SOURCE}/style/*.css)
join_files(STYLE ${style_files})

file(GLOB script_files ${SOURCE}/*/*.js)
join_files(SCRIPT ${script_files} ${SOURCE}/main.js)
string(REGEX REPLACE "\nimport [^;]*;" "" SCRIPT "${SCRIPT}")
string(REPLACE "\nexport " "\n" SCRIPT "${SCRIPT}")

file(READ ${SOURCE}/index.html page)
string(REPLACE "/* STYLE */" "${STYLE}" page "${page}")
string(REPLACE "/* SCRIPT */" "${SCRIPT}" page "${page}")

string(REGEX REPLACE "([\\\"?])" "\\\\\\1" page "${page}")
string(REPLACE "\n" "\\n\"\n\"" page "${page}")
file(WRITE ${OUTPUT} "\"${page}\"\n")
