# Starts from 0, which no negative number beats. Verdict: WA
print(max(0, *map(int, input().split())))
