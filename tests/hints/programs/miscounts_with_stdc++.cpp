#include <bits/stdc++.h>
using namespace std;

int main() {
    int R, C, y, x;
    cin >> R >> C;
    vector<string> g(R), o(R, string(C, '?'));
    for (auto &row : g) cin >> row;
    cin >> y >> x;
    queue<pair<int, int>> q;
    q.push({y - 1, x - 1});
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        if (r < 0 || c < 0 || r >= R || c >= C || o[r][c] != '?') continue;
        int n = 0;
        for (int i = r - 1; i <= r + 1; i++)
            for (int j = c - 1; j <= c + 1; j++)
                n += i >= 0 && i < R && j > 0 && j < C && g[i][j] == 'B';
        o[r][c] = g[r][c] == 'B' ? 'B' : n ? '0' + n : '.';
        if (o[r][c] == '.')
            for (int k = 0; k < 9; k++) q.push({r + k / 3 - 1, c + k % 3 - 1});
    }
    for (auto &row : o) cout << row << '\n';
}
