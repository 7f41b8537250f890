import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Calls the submitted method, in whichever class and package it is, static or not.
 * As on CodeSignal, what it prints is not its answer.
 */
public class JudgeDriver {
    public static void main(String[] words) throws Throwable {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        boolean[][] field = readField(input.readLine());
        int x = Integer.parseInt(input.readLine()), y = Integer.parseInt(input.readLine());
        PrintStream answer = System.out;
        System.setOut(System.err);

        File build = new File(System.getProperty("java.class.path"));
        Method method = find(build, "", "solution");
        if (method == null) method = find(build, "", "minesweeperClick");
        if (method == null) throw new NoSuchMethodException("solution(boolean[][], int, int)");
        method.setAccessible(true);
        try {
            Object shown = method.invoke(ownerOf(method), field, x, y);
            answer.println(shown instanceof Object[] ? Arrays.deepToString((Object[]) shown) : shown);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    static boolean[][] readField(String line) {
        String[] rows = line.substring(2).split("\\[");
        boolean[][] field = new boolean[rows.length][];
        for (int r = 0; r < rows.length; r++) {
            String[] cells = rows[r].substring(0, rows[r].indexOf(']')).split(",");
            field[r] = new boolean[cells.length];
            for (int c = 0; c < cells.length; c++) field[r][c] = cells[c].contains("true");
        }
        return field;
    }

    /** Looks through the compiled classes under a folder. Returns null if none has the method. */
    static Method find(File folder, String prefix, String name) throws ClassNotFoundException {
        File[] files = folder.listFiles();
        Arrays.sort(files);
        for (File file : files) {
            String path = prefix + file.getName();
            Method found = file.isDirectory() ? find(file, path + ".", name) : inFile(path, name);
            if (found != null) return found;
        }
        return null;
    }

    static Method inFile(String path, String name) throws ClassNotFoundException {
        if (!path.endsWith(".class")) return null;
        String className = path.substring(0, path.length() - ".class".length());
        Class<?> type = Class.forName(className, false, JudgeDriver.class.getClassLoader());
        try {
            Method method = type.getDeclaredMethod(name, boolean[][].class, int.class, int.class);
            return Modifier.isAbstract(method.getModifiers()) ? null : method;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    static Object ownerOf(Method method) throws ReflectiveOperationException {
        if (Modifier.isStatic(method.getModifiers())) return null;
        Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
