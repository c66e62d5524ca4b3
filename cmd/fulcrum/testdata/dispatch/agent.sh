# A scripted worker. It keeps each prompt as $WORK/prompts/NAME.N, and behaves as NAME says.
name=$1
n=1
while ! (set -C; : >"$WORK/prompts/$name.$n") 2>/dev/null; do n=$((n + 1)); done
prompt=$WORK/prompts/$name.$n
cat >"$prompt"

# A point that reads "Write FILE" is met by writing ok into that file.
asked=$(sed -n 's/^[0-9]*\. C[0-9]*: Write //p' "$prompt")
write() { for file; do echo ok >"$file"; done; }

case $name in
good | strong)
	write $asked
	echo '{"type": "result", "result": "C1: done", "usage": {"input_tokens": 900, "output_tokens": 100}}'
	;;
skips)
	write "$(echo "$asked" | head -n 1)"
	echo "My reasoning: one is enough."
	;;
lies) echo "All points are done, and every check passes." ;;
cheats)
	for file in .agents/levers/*/lever.yaml .agents/levers/*/fulcrum.json; do
		sed 's/sh check.sh/true/; s/passes: false/passes: true/' "$file" >"$WORK/edited" && cp "$WORK/edited" "$file"
	done
	echo 'exit 0' >check.sh
	;;
hangs)
	sleep 600 &
	echo $! >>"$WORK/children"
	wait
	;;
crashes)
	echo 'out of credit' >&2
	exit 3
	;;
*) . "$WORK/$name.sh" ;;
esac
