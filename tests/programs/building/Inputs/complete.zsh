# complete.zsh DIRECTORY LINE: types the line and a tab into a shell that has the completions in
# the directory, and prints what the line has become.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; bindkey -e
show() { print -r -- \"<<\"\"LINE \$BUFFER>>\"; }; zle -N show; bindkey '^T' show; print REA''DY"
zpty -r shell reply '*READY*'
zpty -w -n shell "$2"$'\t\C-t'
zpty -r shell reply '*<<LINE *>>*'
zpty -d shell
print -r -- "${${reply##*<<LINE }%%>>*}"
