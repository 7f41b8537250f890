print(abs(int(input().split()[0])))
