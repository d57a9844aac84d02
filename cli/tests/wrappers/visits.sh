# For each wrapper around opt-22: sets `visits` to the number that it may make, and 0 if InstCombine does not run.
visits=0
for word in "$@"; do
    case $word in
    -passes=verify) break ;;
    -debug-counter=*=0) visits=1 ;;
    -debug-counter=*=0-*) visits=$((${word##*-} + 1)) ;;
    esac
done
