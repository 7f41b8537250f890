# Verdict: WA
print(int(input()) % 256 // 2)
